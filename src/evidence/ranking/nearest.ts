import type { Embedder } from '../../core/ports.js';
import { cosine } from './cosine.js';

/** Two sentences that are less alike than this hardly ever settle each other. */
const LEAST_LIKENESS = 0.4;

/** Up to `count` of the items that speak of what a statement speaks of, the nearest in meaning first. */
export async function nearest<Item extends { readonly text: string }>(
  statement: string,
  items: readonly Item[],
  count: number,
  embedder: Embedder,
  signal: AbortSignal,
): Promise<{ item: Item; likeness: number }[]> {
  if (items.length === 0) return [];
  const [wanted, ...vectors] = await embedder.embed([statement, ...items.map(({ text }) => text)], signal);
  return items
    .map((item, at) => ({ item, likeness: cosine(wanted!, vectors[at]!) }))
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, count);
}
