// The ways in which option parsers are told of a flag.

/** A string such as "--port", "-p, --port <n>" or "--shout/--no-shout". One that goes on in words is a message. */
export function flagsInString(text: string): string[] {
  return /^ ?(?:--?[\w?[\]-]+=?(?:[ =][<[][^<>]*[>\]])*(?:[ ,|/]+|$))+$/.test(text)
    ? (text.replace('[no-]', '').match(/(?<![\w<[-])--?[a-z\d][\w-]*/gi) ?? [])
    : [];
}

/** `flag.Int("port", …)` and `.long("port")`, given the call's arguments. */
export function flagsInCall(written: string): string[] {
  const names = written.match(/(?<=")[a-z][\w-]+(?=")/gi) ?? [];
  return (/^\(&?\[/.test(written) ? names : names.slice(0, 1)).map((name) => `--${name}`);
}

/** `#[arg(long)]` takes the name of the field under it, unless it gives others. */
export function flagsInAttribute(attribute: string, fieldName: string): string[] {
  if (!/^#\[(?:arg|clap|structopt)\(/.test(attribute)) return [];
  const given = [...attribute.matchAll(/\b(?:long|\w*alias(?:es)?) *[=(] *(&?\[[^\]]*|"[^"]*")/g)];
  const named = given.flatMap(([, names = '']) => names.match(/(?<=")[\w-]+(?=")/g) ?? []);
  const derived = /[(,]\s*long\s*[,)]/.test(attribute) ? [fieldName.replaceAll('_', '-')] : [];
  return [...named, ...derived].map((name) => `--${name}`);
}
