import type { Span } from '../core/places.js';

/** "Not only" adds to what is said, and "No. 7" and "no-hitter" name things. */
const DENIAL =
  /(?<![\p{L}\p{N}_-])(?:(?:not(?! (?:only|just|merely)\b)|no(?!\. ?\d)|never|cannot|neither|nor|none|nobody|nothing|nowhere)(?![\p{L}\p{N}_-])|\p{L}+n['’]t\b)/giu;

/** The words that deny, such as "not", "never" and the whole of "doesn't". It needs no tagger. */
export function findDenials(text: string): Span[] {
  return Array.from(text.matchAll(DENIAL), ({ index, 0: word }) => ({
    start: index,
    end: index + word.length,
  }));
}

export const denies = (text: string): boolean => findDenials(text).length > 0;
