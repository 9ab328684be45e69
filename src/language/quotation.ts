import type { Span } from '../core/places.js';

/** Where the pieces of a quotation stand in a text, whatever its line breaks, punctuation and page marks. */
export function findQuotation(text: string, quotation: string): Span[] {
  const words = [...text.matchAll(/\[Page \d+\]|[\p{L}\p{N}]+/gu)].filter(([word]) => word[0] !== '[');
  const joined = ` ${words.map(([word]) => word).join(' ')} `;
  return quotation.split('…').flatMap((piece) => {
    const wanted = piece.match(/[\p{L}\p{N}]+/gu) ?? [];
    const at = wanted.length > 0 ? joined.indexOf(` ${wanted.join(' ')} `) : -1;
    if (at < 0) return [];
    const first = joined.slice(0, at).split(' ').length - 1;
    const last = words[first + wanted.length - 1]!;
    return { start: words[first]!.index, end: last.index + last[0].length };
  });
}
