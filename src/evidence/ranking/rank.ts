import type { Embedder } from '../../core/ports.js';
import { termsOf } from '../../language/terms.js';
import type { Passage } from '../passage.js';
import { cosine } from './cosine.js';

export interface Ranked {
  readonly passage: Passage;
  /** The cosine of its meaning and the statement's. */
  readonly likeness: number;
}

/** Only so many are embedded for one statement, so a long source costs no more than a short one. */
const MOST_EMBEDDED = 200;
/** Beside likeness: the share of the statement's words that a passage has, and that no better passage has. */
const SHARED_WORDS = 0.2;
const NEW_WORDS = 0.4;

/** The `count` passages that together say most about a statement, by meaning and by words, the best first. */
export async function rankPassages(
  statement: string,
  passages: readonly Passage[],
  count: number,
  embedder: Embedder,
  signal: AbortSignal,
): Promise<Ranked[]> {
  if (passages.length === 0) return [];
  const weights = termWeights(statement, passages);
  const shareOf = ({ terms }: Passage, wanted: readonly TermWeight[]): number =>
    wanted.reduce((sum, { term, weight }) => (terms.has(term) ? sum + weight : sum), 0);
  const shortlist = passages
    .map((passage) => ({ passage, share: shareOf(passage, weights) }))
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_EMBEDDED);
  // A title that all share tells none apart, and makes each seem far from a statement that does not name it.
  const [title = ''] = passages[0]!.headings;
  const isIdle =
    passages.every(({ headings }) => headings[0] === title) &&
    !termsOf(title).some((term) => weights.some((wanted) => wanted.term === term));
  const texts = shortlist.map(({ passage }) =>
    [...passage.headings.slice(Number(isIdle)), passage.text].join(': '),
  );
  const [wanted, ...vectors] = await embedder.embed([statement, ...texts], signal);

  let left = shortlist.map((entry, at) => ({ ...entry, likeness: cosine(wanted!, vectors[at]!) }));
  let missing = weights;
  const ranked: Ranked[] = [];
  while (ranked.length < count && left.length > 0) {
    const scores = left.map(
      ({ passage, share, likeness }) =>
        likeness + SHARED_WORDS * share + NEW_WORDS * shareOf(passage, missing),
    );
    const { passage, likeness } = left[scores.indexOf(Math.max(...scores))]!;
    ranked.push({ passage, likeness });
    left = left.filter((other) => other.passage.text !== passage.text);
    missing = missing.filter(({ term }) => !passage.terms.has(term));
  }
  return ranked;
}

interface TermWeight {
  readonly term: string;
  readonly weight: number;
}

/** They add up to 1. A term weighs more the fewer passages have it. */
function termWeights(statement: string, passages: readonly Passage[]): TermWeight[] {
  const rarities = [...new Set(termsOf(statement))].map((term) => {
    const having = passages.reduce((sum, { terms }) => sum + Number(terms.has(term)), 0);
    return { term, weight: Math.log(1 + passages.length / (1 + having)) };
  });
  const total = rarities.reduce((sum, { weight }) => sum + weight, 0);
  return rarities.map(({ term, weight }) => ({ term, weight: weight / total }));
}
