import { lastAtOrBefore } from '../../../core/positions.js';
import { wordsOf } from '../../../language/terms.js';
import type { Surroundings } from '../../codebase.js';
import { isFileName } from '../../files/kinds.js';
import { nameAt, type Name } from '../../page/chain.js';
import type { Line, Page } from '../../page/page.js';
import { definedBy } from '../../page/subjects.js';

/** A name in a document's prose that stands without an owner, or with one that is no thing of the code. */
export interface Reference extends Name {
  readonly line: Line;
  /** It opens the heading, list item or row that documents it. */
  readonly isEntry: boolean;
  /** It is written as code, and is no cross-reference, which may lead to another project. */
  readonly isCode: boolean;
  /** The sentence calls it an option, a function or the like. */
  readonly isIntroduced: boolean;
  /** It is one of three or more names in a row, as in "`a`, `b` or `c`". */
  readonly isInSeries: boolean;
  readonly isKnown: boolean;
}

export function referencesIn(line: Line, page: Page, project: Surroundings): Reference[] {
  const { marked, sentence, before, mentions } = line;
  const { text: source } = page.document;
  // A body's name is an entry if a type or a description follows, rather than the rest of a sentence.
  const isLabel =
    sentence.role !== 'body' || /^(?:`[^`]+`|[\w.-]+)(?:$|: | [-–—:(`<{A-Z])|^\.?\w+\(/.test(marked);
  const isLaterCell =
    sentence.role === 'cell' &&
    /\w[^\n<>]*$/.test(source.slice(Math.max(0, sentence.span.start - 300), sentence.span.start));
  const entry =
    before.length === 0 && isLabel && !isLaterCell
      ? (SIGNATURE.exec(marked)?.slice(1).join('') ?? definedBy(line)?.name.replace(/.*[.$]/, ''))
      : undefined;
  const found = new Map<number, Reference>();
  const add = (
    text: string,
    start: number,
    isCode: boolean,
    isIntroduced = false,
    isInSeries = false,
  ): void => {
    if (!/^[A-Za-z_]\w{2,}$/.test(text) || found.has(start)) return;
    const isEntry = text === entry && start < sentence.span.start + 40;
    found.set(start, {
      ...nameAt(text, start),
      line,
      isEntry,
      isCode,
      isIntroduced,
      isInSeries,
      isKnown: isKnown(text, project),
    });
  };
  const series = new Set(marked.match(SERIES)?.flatMap((run) => run.match(/(?<=`['"]?)\w+/g) ?? []));
  for (const { text, span } of mentions.filter(({ kind }) => kind === 'code')) {
    // A string is a name of the project's only as one of its choices.
    const choice = /^(['"])(\w+)\1$/.exec(text)?.[2];
    const name = choice && series.has(choice) ? choice : (CODE_NAME.exec(text) ?? ATTRIBUTE.exec(text))?.[1];
    const written = source.slice(span.start, span.end);
    if (!name || isFileName(text) || !written.includes(name)) continue;
    const role = /[:{]([\w:-]+)[:}]`/.exec(source.slice(Math.max(0, span.start - 12), span.start + 14))?.[1];
    const isMember =
      isLocalStyle(name) &&
      /^(?:py:)?(?:func|meth|attr)$/.test(role ?? '') &&
      written.replace(/^:[\w:]+`+~?\.?|^`~?\.?/, '').startsWith(name);
    const context = `${source.slice(Math.max(0, span.start - 25), span.start)}\0${source.slice(span.end, span.end + 25)}`;
    const isLocal = isLocalStyle(name);
    const isIntroduced =
      KIND.test(context) ||
      (text.includes('(') && (isLocal || /^[A-Z][a-z]+[A-Z]/.test(name))) ||
      (isLocal && PART.test(context));
    add(
      name,
      span.start + written.indexOf(name),
      role === undefined || isMember,
      isIntroduced || isMember,
      series.has(name),
    );
  }
  // An entry, or a link to one, is often not marked as code.
  const prose = source.slice(sentence.span.start, sentence.span.end);
  const starts = mentions.map(({ span }) => span.start);
  for (const { 0: word, index } of prose.matchAll(PLAIN_NAME)) {
    const start = sentence.span.start + index;
    const span = mentions[lastAtOrBefore(starts, start)]?.span;
    if (!span || start < span.start || start >= span.end) add(word, start, false);
  }
  const at =
    entry !== undefined && !/^[A-Z][^_]*$/.test(entry)
      ? prose.search(new RegExp(`(?<![\\w-])${entry.replace(/\W/g, '')}\\b`))
      : -1;
  if (at >= 0 && !isFileName(marked.replace(/`/g, '').split(/[\s:]/)[0]!))
    add(entry!, sentence.span.start + at, marked.startsWith('`'));
  return [...found.values()];
}

const SIGNATURE = /^`?(?:new )?(?!\.\.)(?:[\w.]*[.#](\w+)[(`]|(\w+)\([^)]*\)(?:`|$))/;
const CODE_NAME =
  /^(?:new |\$|(?:options|opts|config|process\.env)?\.)?([A-Za-z_]\w*)(?:\(.*\)|[=:](?!:).*)?$/;
/** A variable of one letter says nothing of what it holds. */
const ATTRIBUTE = /^(?:[a-z]|self|this)\.(\w+)(?:\(\))?$/;
const SERIES = /(?:`['"]?\w+['"]?`(?:,? (?:and|or) |, | ?[|/] ?)){2,30}`['"]?\w+['"]?`/g;
const PLAIN_NAME = /(?<![\w/#"=`@-]|\w\.)(?:[a-z]+[A-Z]|[a-z]+_[a-z])\w*(?![\w/"-]|\.\w)/g;
const KINDS = String.raw`(?:option|setting|method|function|event|hook|(?:environment|env)\svar(?:iable)?)`;
const KIND = new RegExp(String.raw`\0\s${KINDS}|${KINDS}\s\0`);
const PART =
  /\0\s(?:parameter|argument|property|attribute|flag)|\b(?:[Ss]et|[Pp]ass|[Cc]all|[Uu]se|parameter|argument|property)\s\0/;

/** `maxSize`, `max_size` or `MAX_SIZE`, which are seldom a product or a type of some other library. */
export const isLocalStyle = (name: string): boolean =>
  wordsOf(name).length > 1 && !/^[A-Z].*[a-z]/.test(name);

export function isKnown(name: string, { index }: Surroundings): boolean {
  if (index.hasName(name)) return true;
  if (!/^[A-Z\d_]+$/.test(name)) return false;
  // Frameworks make `APP_MAX_SIZE` from a prefix and `max_size`.
  const [prefix = '', ...rest] = wordsOf(name);
  const isPrefixed = index.hasName(`${prefix.toUpperCase()}_`) || index.hasName(prefix.toUpperCase());
  return (
    index.hasName(name.toLowerCase()) || (isPrefixed && rest.length > 1 && index.hasName(rest.join('_')))
  );
}

/** The words of the code in which a document makes up names of its own: blocks, commands and signatures. */
export function exampleWords({ document }: Page): Set<string> {
  const examples = [
    ...document.mentions
      .filter(({ kind, text }) => kind === 'code-block' || /^\w+ .*--/.test(text))
      .map(({ text }) => text),
    ...(document.text.match(/(?<=\w|function )\([^()\n]{1,200}\)/g) ?? []),
  ];
  return new Set(examples.flatMap((text) => text.match(/\w+/g) ?? []));
}
