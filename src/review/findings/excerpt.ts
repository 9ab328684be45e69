import { termsOf } from '../../language/terms.js';
import { plainText } from '../../presentation/plain-text.js';

/** In characters. A message is one line, and the whole passage is among its finding's related places. */
const LONGEST = 160;

/** A passage on one line. Of a long one, the stretch around the words that it shares with `claim`. */
export function excerpt(passage: string, claim: string): string {
  const text = plainText(passage).replace(/\s+/g, ' ').trim();
  if (text.length <= LONGEST) return text;
  const wanted = new Set(termsOf(claim));
  // Some scripts have no spaces to cut at.
  const words = text.match(/\S{1,30} ?/gu)!;
  const shared = words.map((word) => termsOf(word).filter((term) => wanted.has(term)));
  const stretches: { start: number; end: number; score: number }[] = [];
  for (let start = 0, end = 0, length = 0; end < words.length; length -= words[start++]!.length) {
    while (end < words.length && length + words[end]!.length <= LONGEST) length += words[end++]!.length;
    stretches.push({ start, end, score: new Set(shared.slice(start, end).flat()).size });
  }
  const most = stretches.reduce((best, { score }) => Math.max(best, score), 0);
  const best = stretches.filter(({ score }) => score === most);
  // What differs from the claim stands beside those words, on either side.
  const { start, end } = best[most > 0 ? best.length >> 1 : 0]!;
  return `${start > 0 ? '…' : ''}${words.slice(start, end).join('').trimEnd()}${end < words.length ? '…' : ''}`;
}
