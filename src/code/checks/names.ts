import { wordsOf } from '../../language/terms.js';
import { optionsOf, spanOf } from './commands.js';
import { nearestTo, nearMisses } from './near-miss.js';
import type { StaleReference, Surroundings } from './outcome.js';
import type { Line, Page } from './page.js';
import { exampleWords, referencesIn, type Reference } from './references.js';

/**
 * Options, functions and environment variables that no code has. Documents also name other people's code, so a
 * missing name counts only with a sign that it is meant to be the project's, and once in each document.
 */
export async function staleNames(page: Page, project: Surroundings): Promise<StaleReference[]> {
  const references: Reference[] = [];
  for (const line of page.lines) {
    await project.pause();
    references.push(...referencesIn(line, page, project));
  }
  const missing = references.filter((one) => !one.isKnown && one.line.isAboutNow && !isForeign(one, project));
  if (missing.length === 0) return [];
  const examples = exampleWords(page);
  const documented = [
    ...references.filter(({ isKnown }) => isKnown).map(({ text }) => text),
    ...[...examples].filter((word) => wordsOf(word).length > 1 && project.index.hasName(word)),
  ];
  const names = project.index.names();
  const stale: StaleReference[] = [];
  const reported = new Set<string>();
  for (const reference of missing.slice(0, MOST_MISSING)) {
    await project.pause();
    const { text, isEntry, isCode, owner, line } = reference;
    const isDoubtful =
      speaksOfOthers(reference, project) ||
      missing.some((other) => other.line === line && other.text !== text);
    const isLoose =
      isCode && !owner && !examples.has(text) && !(isEntry && siblingsOf(reference, references).length >= 5);
    const isListed =
      isAmongKnownEntries(reference, references) || (!isDoubtful && isOwned(reference, references, project));
    if (reported.has(text) || (!isListed && !isLoose)) continue;

    const alike = nearMisses(text, text.startsWith('--') ? optionsOf(project) : names);
    // Headers, attributes and types are written in a case of their own.
    if (!isEntry && alike.some((name) => name.toLowerCase() === text.toLowerCase())) continue;
    const alikeHere = /^[A-Z]\w*Options$/.test(text)
      ? []
      : alike.filter((name) => name[0] === text[0] && documented.includes(name));
    const compounds = alike.filter((name) => isLocalStyle(text) && wordsOf(name).length > 1);
    const close = [...alikeHere, ...compounds];
    const isSign = isDoubtful
      ? alikeHere.some((name) => wordsOf(name).length > 1)
      : close.length > 0 || isIntroduced(reference, references);
    if (!isListed && !isSign) continue;
    reported.add(text);
    const replacement = nearestTo(text, close.length === 0 && isListed ? alike : close);
    stale.push({ span: spanOf(reference), message: `The project's code has no "${text}".`, replacement });
  }
  return stale;
}

/** A document with more is about some other code. */
const MOST_MISSING = 500;

/** `maxSize`, `max_size`, `MAX_SIZE` or `--max-size`, which are seldom a product or a type of some other library. */
const isLocalStyle = (name: string): boolean => wordsOf(name).length > 1 && !/^[A-Z].*[a-z]/.test(name);

function isForeign({ text, owner }: Reference, project: Surroundings): boolean {
  const first = owner.split('.')[0] ?? '';
  return (
    text in globalThis ||
    (first in globalThis && owner !== 'process.env') ||
    STANDARD.test(text) ||
    wordsOf(text).some((word) => PLACEHOLDERS.has(word)) ||
    dependenciesOf(project).includes(first)
  );
}

function speaksOfOthers({ line }: Reference, project: Surroundings): boolean {
  return (
    NOT_OURS.test(line.sentence.text) ||
    line.mentions.some(({ kind, text }) => kind === 'link' && /^https?:/.test(text)) ||
    dependenciesOf(project).some((name) => line.marked.includes(`\`${name}\``))
  );
}

function dependenciesOf({ manifests }: Surroundings): string[] {
  return manifests.flatMap(({ requirements }) =>
    requirements.filter(({ isPlatform }) => !isPlatform).map(({ name }) => name),
  );
}

const STANDARD =
  /^(?:NODE|NPM|PYTHON|RUST|CARGO|JAVA|GITHUB|XDG|LC|SSL|UV|SIG|ERR|O|SO)_|^(?:E|SIG|PYTHON|GO)[A-Z]+$|_PROXY$|[_-]$|^__\w+__$|^(?:Module|File|Key|Value|Import|Runtime|Attribute|OS|Deprecation|User)\w*(?:Error|Warning)$|^(?:require|boolean)$/;
const PLACEHOLDERS = new Set(['my', 'your', 'foo', 'bar', 'baz', 'some', 'example', 'xxx', 'x']);
const NOT_OURS =
  /\b(?:for example|e\.g|i\.e|such as|like|unlike|similar|instead|(?:is|has|are) no|not (?:supported|implemented|available|exist)|unsupported|removed|third-party|named|called)\b(?![\w-]*`)/i;

/** In a list of options that the project has, one that it lacks has gone stale. */
function isAmongKnownEntries(reference: Reference, references: readonly Reference[]): boolean {
  const siblings = reference.isEntry ? siblingsOf(reference, references) : [];
  const known = siblings.filter(({ isKnown }) => isKnown).length;
  return known >= 2 && known >= 0.8 * siblings.length;
}

function siblingsOf({ line, text }: Reference, references: readonly Reference[]): Reference[] {
  const placeOf = ({ sentence }: Line): string => [sentence.role, ...sentence.outline].join('\n');
  const place = placeOf(line);
  return references.filter((other) => other.isEntry && other.text !== text && placeOf(other.line) === place);
}

/** `pkg.name`, or `client.name` where the project has the other things that the document says `client` has. */
function isOwned(
  { owner }: Reference,
  references: readonly Reference[],
  { manifests }: Surroundings,
): boolean {
  if (owner === '') return false;
  const isPackage = manifests.some(({ name }) => wordsOf(name ?? '').join('') === wordsOf(owner).join(''));
  const members = [
    ...new Map(
      references.filter((other) => other.owner === owner).map((other) => [other.text, other.isKnown]),
    ).values(),
  ];
  const known = members.filter(Boolean).length;
  // Where many are missing, they are handed on to a dependency.
  return (isPackage || /^(?:options|opts)$/.test(owner) || known >= 2) && known >= 0.8 * (members.length - 1);
}

/** "The `name` option", `name()` or `--name`, in a document whose names are mostly the project's. */
function isIntroduced({ text, line: { marked } }: Reference, references: readonly Reference[]): boolean {
  const isOption = text.startsWith('--');
  const others = references.filter(
    (other) => other.text !== text && other.text.startsWith('--') === isOption,
  );
  const known = others.filter(({ isKnown }) => isKnown).length;
  if (known < 0.6 * others.length) return false;
  const isCompound = wordsOf(text).length > 1;
  const kind = `(?:option|setting|flag|method|function|(?:environment|env) var(?:iable)?${isCompound ? '|parameter|argument|class|property' : ''})`;
  return (
    new RegExp(`\`${text}(?:\\(\\))?\` ${kind}|${kind} \`${text}[\`(]`).test(marked) ||
    (isOption && others.length > 0) ||
    (isLocalStyle(text) &&
      new RegExp(`\`${text}\\(|\\b(?:[Ss]et|[Pp]ass|[Cc]all|[Uu]se) \`${text}[\`=]`).test(marked)) ||
    (isCompound && /^[a-z]/.test(text) && known >= 10 && known >= 0.93 * others.length)
  );
}
