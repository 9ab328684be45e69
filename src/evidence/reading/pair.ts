import type { Verifier } from '../../core/ports.js';
import { chancesOf, type Chances } from './calibration.js';
import { measure, verifierSignals, type Signals } from './signals.js';

/** Below this, no reading the other way makes a contradiction of it. */
const WORTH_REVERSING = 0.02;

export interface SentencePair {
  readonly premise: string;
  readonly statement: string;
  /** Their cosine, which whoever paired them has. */
  readonly likeness: number;
}

/** What one sentence says of another. */
export async function readPair(
  pair: SentencePair,
  verifier: Pick<Verifier, 'relate'>,
  signal: AbortSignal,
): Promise<Chances> {
  return chancesOf(await measurePair(pair, verifier, signal));
}

/** A contradiction holds both ways, so the second reading is the reverse of the first. */
export async function measurePair(
  { premise, statement, likeness }: SentencePair,
  verifier: Pick<Verifier, 'relate'>,
  signal: AbortSignal,
): Promise<Signals> {
  const premises = { premises: [premise], texts: [premise], likeness };
  const { signals, scores, wording } = await measure(statement, premises, verifier, signal);
  const isWorthIt = scores[0]!.contradict >= WORTH_REVERSING;
  const reversed = isWorthIt
    ? await verifier.relate([{ premise: wording, hypothesis: premise }], signal)
    : [];
  // One sentence cannot be expected to have another's values, and the reverse reading shows whether that matters.
  return { ...signals, ...verifierSignals(scores, [...scores, ...reversed]), unmatchedValue: 0 };
}
