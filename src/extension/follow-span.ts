import type { Span } from '../core/places.js';

/** As in VS Code's `contentChanges`: each applies to the text that the ones before it left. */
export interface TextChange {
  readonly rangeOffset: number;
  readonly rangeLength: number;
  readonly text: string;
}

/** Where a span is after some changes, or null if one of them reached into it. */
export function followSpan(span: Span, changes: readonly TextChange[]): Span | null {
  let { start, end } = span;
  for (const { rangeOffset, rangeLength, text } of changes) {
    if (rangeOffset >= end) continue;
    if (rangeOffset + rangeLength > start) return null;
    start += text.length - rangeLength;
    end += text.length - rangeLength;
  }
  return { start, end };
}

/** Finds a quote in a text whose changes were not seen: where it was, or else at the only place that has it. */
export function findQuote(text: string, quote: string, formerStart: number): Span | null {
  const isWhole = (start: number): boolean =>
    !splitsWord(text.slice(Math.max(start - 1, 0), start), quote, text.charAt(start + quote.length));
  const spanAt = (start: number): Span | null =>
    isWhole(start) ? { start, end: start + quote.length } : null;
  if (text.startsWith(quote, formerStart)) return spanAt(formerStart);
  const first = text.indexOf(quote);
  return first >= 0 && first === text.lastIndexOf(quote) ? spanAt(first) : null;
}

/** Whether a neighbouring character runs on a quote's first or last word, as "0" does after "the limit is 10". */
export function splitsWord(before: string, quote: string, after: string): boolean {
  // Scripts without letter case are mostly written without spaces, so that every character would count.
  const joined = /^[\p{Cased_Letter}\p{N}]{2}$/u;
  return joined.test(before + quote.slice(0, 1)) || joined.test(quote.slice(-1) + after);
}
