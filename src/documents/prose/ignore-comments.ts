import type { Span } from '../../core/places.js';
import type { Mention, Sentence } from '../document.js';
import { isCodeLanguage, type Language } from '../languages.js';
import { lastAtOrBefore, Positions } from '../../core/positions.js';

/** The form for plain text and for the inside of a code comment, where there is no comment to open. */
export const BRACKETED_DIRECTIVE = /\[maieutic-(?:ignore-file|ignore|disable|enable)\]/g;
const DIRECTIVE = /maieutic-(ignore-file|ignore|disable|enable)(?![\w-])/g;

/** What opens a comment in each format. A bullet or a heading's mark does not. */
const MARKUP_COMMENT = /(?<!\\)(?:<!--|\{\/\*|\{#)[ \t]{0,8}$/;
const OPENERS: Partial<Record<Language, RegExp>> = {
  latex: /(?<!\\)%[ \t]{0,8}$/,
  restructuredtext: /^\s*\.\.[ \t]{1,8}$/,
  asciidoc: /^\s*\/\/[ \t]{0,8}$/,
};
const CODE_COMMENT = /(?:^|\s)(?:\/\*+|\/\/+|#+|--|\*)[ \t]{0,8}$/;

/** Where the comment that holds a directive opens; undefined where the text only mentions the directive. */
function commentAt(
  text: string,
  { index, 0: directive }: RegExpExecArray,
  language: Language,
): number | undefined {
  const before = text.slice(Math.max(0, index - 80), index).replace(/^[^]*[\r\n]/, '');
  const after = /^.*/.exec(text.slice(index + directive.length, index + directive.length + 80))![0];
  if (before.endsWith('[') && after.startsWith(']')) {
    // Inside a sentence or as an item of a list, one that reaches past the sentence is being spoken of.
    const isSpokenOf = /(?:[\p{L},:] |^\s*[-+•] )\[$/u.test(before) || /^\](?:[([]| \p{Ll})/u.test(after);
    return isSpokenOf && directive !== 'maieutic-ignore' ? undefined : index - 1;
  }
  const isCode = isCodeLanguage(language);
  const opener = (isCode ? CODE_COMMENT : (OPENERS[language] ?? MARKUP_COMMENT)).exec(before)?.[0];
  if (opener === undefined || (isCode && /^ \p{Ll}/u.test(after))) return undefined;
  return index - opener.trimStart().length;
}

/**
 * Tells whether ignore comments cover a sentence's span. `maieutic-ignore` covers the sentence before it on its line,
 * or else the next block; `maieutic-disable` lasts until `maieutic-enable`. One that is quoted as code does nothing.
 */
export function findIgnored(
  text: string,
  language: Language,
  sentences: readonly Pick<Sentence, 'span' | 'block'>[],
  mentions: readonly Mention[],
): (span: Span) => boolean {
  if (sentences.length === 0 || !text.includes('maieutic-')) return () => false;
  const positions = new Positions(text);
  const starts = sentences.map(({ span }) => span.start);
  const byEnd = sentences.toSorted((a, b) => a.span.end - b.span.end);
  const ends = byEnd.map(({ span }) => span.end);
  const quoted = mentions.filter(({ kind }) => kind !== 'link').map(({ span }) => span);
  const quotedStarts = quoted.map(({ start }) => start);
  const ignored = new Set<Span>();
  const ignoredBlocks = new Set<number>();
  const switches = [{ at: 0, off: false }];

  for (const match of text.matchAll(DIRECTIVE)) {
    const [at, name] = [commentAt(text, match, language), match[1]];
    if (at === undefined || contains(quoted[lastAtOrBefore(quotedStarts, at)], at)) continue;
    if (name === 'ignore-file') return () => true;
    if (name !== 'ignore') {
      switches.push({ at, off: name === 'disable' });
      continue;
    }
    const finished = byEnd[lastAtOrBefore(ends, at)]!.span;
    const index = starts[0]! < at ? lastAtOrBefore(starts, at) : -1;
    const [begun, next] = [sentences[index]?.span, sentences[index + 1]];
    const lineStart = at - positions.positionAt(at).character;
    if (begun && contains(begun, at)) ignored.add(begun);
    else if (finished.end <= at && finished.end > lineStart) ignored.add(finished);
    else if (next) ignoredBlocks.add(next.block);
  }

  const switchOffsets = switches.map(({ at }) => at);
  const isOff = ({ start }: Span): boolean => switches[lastAtOrBefore(switchOffsets, start)]!.off;
  // An ignored sentence takes its footnotes with it.
  let coveredUntil = 0;
  for (const { span, block } of sentences) {
    if (isOff(span) || ignored.has(span) || ignoredBlocks.has(block))
      coveredUntil = Math.max(coveredUntil, span.end);
    if (span.end <= coveredUntil) ignored.add(span);
  }
  return (span) => ignored.has(span) || isOff(span);
}

const contains = (span: Span | undefined, at: number): boolean => !!span && span.start <= at && at < span.end;
