import { coverage, wordsOf } from '../../language/terms.js';
import type { Article } from './article.js';
import type { LookupQuery } from './query.js';

/** Two writers seldom hit on the same sentence of this many words. */
const TELLING_WORDS = 8;
const COPY_SHARE = 0.5;

const fingerprints = (texts: readonly string[]): string[] =>
  texts.map(wordsOf).flatMap((words) => (words.length >= TELLING_WORDS ? words.join(' ') : []));

/** Leaves out a page that mostly repeats an earlier one, and one that repeats the text which is being checked. */
export function withoutCopies(pages: readonly Article[], { claim, before }: LookupQuery): Article[] {
  const own = new Set(fingerprints([claim, ...before]));
  const seen = new Set<string>();
  return pages.filter(({ passages }) => {
    const prints = fingerprints(passages.map(({ text }) => text));
    if (prints.some((print) => own.has(print))) return false;
    if (prints.length > 0 && coverage(prints, seen) >= COPY_SHARE) return false;
    for (const print of prints) seen.add(print);
    return true;
  });
}
