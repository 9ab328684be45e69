import type { Claim } from '../../claims/claim.js';
import { createPause } from '../../core/pace.js';
import { cosine } from '../../evidence/ranking/cosine.js';
import { measurePair } from '../../evidence/reading/pair.js';
import type { Readers } from '../../evidence/reading/read.js';
import { Candidates } from './candidates.js';
import { crowdingOf, isConflict } from './decision.js';
import type { Conflict } from './disputes.js';
import { areComparable, statementOf, wordingsOf } from './statement.js';

const KEPT = 2;
/** In a long text, sentences that are less alike are not read against each other. */
const LEAST_LIKENESS = 0.5;

/**
 * The pairs of claims that contradict each other, of which at least one is wanted. Claims come in reading order.
 * Only local models read them, and the work grows in proportion to their number.
 */
export async function findConflicts(
  claims: readonly Claim[],
  isWanted: (claim: Claim) => boolean,
  { verifier, embedder }: Readers,
  signal: AbortSignal,
): Promise<Conflict[]> {
  const pause = createPause(signal);
  const index = new Candidates();
  const conflicts: Conflict[] = [];
  for (const claim of claims) {
    await pause();
    const later = statementOf(claim);
    if (!later) continue;
    const shortlist = index
      .add(later)
      .filter((one) => (isWanted(claim) || isWanted(one.claim)) && areComparable(one, later));
    if (shortlist.length === 0) continue;
    const [own, ...vectors] = await embedder.embed(
      [later, ...shortlist].map(({ text }) => text),
      signal,
    );
    const nearest = shortlist
      .map((earlier, at) => ({ earlier, likeness: cosine(own!, vectors[at]!) }))
      .filter(({ earlier, likeness }) => likeness >= LEAST_LIKENESS * crowdingOf(earlier, later))
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, KEPT);
    for (const { earlier, likeness } of nearest) {
      const [premise, statement] = wordingsOf(earlier, later);
      const signals = await measurePair({ premise, statement, likeness }, verifier, signal);
      if (isConflict(earlier, later, signals)) conflicts.push({ earlier: earlier.claim, later: claim });
    }
  }
  return conflicts;
}
