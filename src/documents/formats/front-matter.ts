const FENCED = /^\n*(?:---[ \t]*\n([^]*?)(?<=\n)(?:---|\.\.\.)|\+\+\+[ \t]*\n[^]*?\n\+\+\+)[ \t]*(?:\n|$)/;
const KEY = /^(?:"[^"]*"|'[^']*'|[\p{L}\p{N}_$@.:/-]+(?: [\p{L}\p{N}_-]+){0,2}) ?:(?:\s|$)/u;
/** What may stand between the keys: a value's further lines, an item of a list, or a comment. */
const NO_KEY = /^(?:\s|$|#|-(?: |$)|[\]}])/;

/** Three hyphens are also a rule, so what they enclose is front matter only if all of it reads as YAML's keys. */
export function frontMatterLength(source: string): number {
  const [whole = '', yaml] = FENCED.exec(source) ?? [];
  if (!yaml?.trim()) return whole.length;
  const lines = yaml.split('\n');
  const first = lines.find((line) => !/^\s*(?:#|$)/.test(line));
  // Set off by a blank line, "# Tides" is a heading and "Note: …" a paragraph.
  const isSetOff = lines[0]!.trim() === '';
  if (first === undefined) return isSetOff ? 0 : whole.length;
  const opensWithKey = KEY.test(first.trimStart()) && !(isSetOff && /^\p{Lu}/u.test(first));
  return opensWithKey && lines.every((line) => NO_KEY.test(line) || KEY.test(line)) ? whole.length : 0;
}
