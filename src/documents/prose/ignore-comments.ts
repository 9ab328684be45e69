import type { Span } from '../../core/places.js';
import type { Mention, Sentence } from '../document.js';
import { lastAtOrBefore, Positions } from '../../core/positions.js';

/** The form for plain text and for the inside of a code comment, where there is no comment to open. */
export const BRACKETED_DIRECTIVE = /\[maieutic-(?:ignore-file|ignore|disable|enable)\]/g;
const DIRECTIVE =
  /(?:<!--|\/\*|\/\/|\.\.|[%#*[]|--)[ \t]{0,8}maieutic-(ignore-file|ignore|disable|enable)(?![\w-])/g;

/**
 * Marks the sentences that ignore comments cover. `maieutic-ignore` covers the sentence before it on its line,
 * or else the next block; `maieutic-disable` lasts until `maieutic-enable`. One that is quoted as code does nothing.
 */
export function applyIgnoreComments(
  text: string,
  sentences: readonly Sentence[],
  mentions: readonly Mention[],
): readonly Sentence[] {
  if (sentences.length === 0 || !text.includes('maieutic-')) return sentences;
  const positions = new Positions(text);
  const starts = sentences.map(({ span }) => span.start);
  const byEnd = sentences.toSorted((a, b) => a.span.end - b.span.end);
  const ends = byEnd.map(({ span }) => span.end);
  const quoted = mentions.filter(({ kind }) => kind !== 'link').map(({ span }) => span);
  const quotedStarts = quoted.map(({ start }) => start);
  const ignored = new Set<Span>();
  const ignoredBlocks = new Set<number>();
  const switches = [{ at: 0, off: false }];

  for (const { index: at, 1: name } of text.matchAll(DIRECTIVE)) {
    if (contains(quoted[lastAtOrBefore(quotedStarts, at)], at)) continue;
    if (name === 'ignore-file') return sentences.map(markIgnored);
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
  // An ignored sentence takes its footnotes with it.
  let coveredUntil = 0;
  return sentences.map((sentence) => {
    const { span, block } = sentence;
    const isOff = switches[lastAtOrBefore(switchOffsets, span.start)]!.off;
    if (isOff || ignored.has(span) || ignoredBlocks.has(block))
      coveredUntil = Math.max(coveredUntil, span.end);
    return span.end <= coveredUntil ? markIgnored(sentence) : sentence;
  });
}

const contains = (span: Span | undefined, at: number): boolean => !!span && span.start <= at && at < span.end;
const markIgnored = (sentence: Sentence): Sentence => ({ ...sentence, ignored: true });
