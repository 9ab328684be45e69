import { isEnglish } from '../../language/english.js';
import { inUnitsOf } from '../../evidence/reading/details.js';
import type { Pair, PairScores, Verifier } from '../../core/ports.js';
import type { Claim } from '../../claims/claim.js';
import { createPause } from '../../core/pace.js';
import { Candidates, type Candidate } from './candidates.js';
import type { Conflict } from './disputes.js';
import { probabilityOf, signsOf } from './signs.js';
import { statementsOf } from './statement.js';

/**
 * The pairs of claims that contradict each other, of which at least one is wanted. Claims come in reading order.
 * Only the local verifier reads them, and the work grows in proportion to their number.
 */
export async function findConflicts(
  claims: readonly Claim[],
  isWanted: (claim: Claim) => boolean,
  verifier: Verifier,
  signal: AbortSignal,
): Promise<Conflict[]> {
  const pause = createPause(signal);
  const index = new Candidates();
  const candidates: Candidate[] = [];
  for (const statement of statementsOf(claims)) {
    await pause();
    if (statement.text.length > LONGEST_STATEMENT || !isEnglish(statement.text)) continue;
    candidates.push(...index.add(statement).filter((pair) => pair.some(({ claim }) => isWanted(claim))));
  }
  const conflicts: Conflict[] = [];
  // In portions, so that the claims being checked meanwhile get their turns at the verifier.
  for (let start = 0; start < candidates.length; start += PORTION) {
    const portion = candidates.slice(start, start + PORTION);
    const scores = await verifier.relate(
      portion.flatMap(([a, b]) => bothWays(a.text, b.text)),
      signal,
    );
    for (const [position, candidate] of portion.entries()) {
      await pause();
      if (!contradicts(candidate, scores.slice(2 * position, 2 * position + 2))) continue;
      conflicts.push({ earlier: candidate[0].claim, later: candidate[1].claim });
    }
  }
  return conflicts;
}

export function bothWays(a: string, b: string): Pair[] {
  return [
    { premise: inUnitsOf(b, a), hypothesis: b },
    { premise: inUnitsOf(a, b), hypothesis: a },
  ];
}

function contradicts([a, b]: Candidate, scores: readonly PairScores[]): boolean {
  // Sentences about software become candidates only where their wording already clashes.
  if (a.claim.aboutProject || b.claim.aboutProject) return scores.some(({ contradict }) => contradict > 0.9);
  return probabilityOf(signsOf(a.text, b.text, scores)) > THRESHOLD;
}

const THRESHOLD = 0.57;
const PORTION = 32;
/** In characters; two such fit into the verifier together. */
const LONGEST_STATEMENT = 700;
