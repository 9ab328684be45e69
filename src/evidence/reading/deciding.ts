import type { PairScores, Verifier } from '../../core/ports.js';
import { termsOf } from '../../language/terms.js';
import type { Passage } from '../passage.js';
import { canBothHold } from './both-hold.js';
import type { Chances } from './calibration.js';
import type { Measured } from './signals.js';
import { mayStateAlone, premiseOf, type Window } from './window.js';

const DECIDES_ALONE = 0.9;

/**
 * The passage that decides by itself, or else those of one document that do together. Windows have the best first.
 * Null where the source is thin, and all that seemed to contradict the statement can hold beside it.
 */
export async function findDeciding(
  side: keyof Chances,
  { wording, scores, windows, withOtherValue }: Measured & { readonly windows: readonly Window[] },
  verifier: Pick<Verifier, 'relate'>,
  signal: AbortSignal,
): Promise<readonly [Passage, ...Passage[]] | null> {
  const chance = ({ entail, contradict }: PairScores): number => (side === 'stated' ? entail : contradict);
  const withValue = side === 'contradicted' && windows.flat().find(({ text }) => text === withOtherValue);
  if (withValue) return [withValue];
  const isNarrow = chance(scores[0]!) > 0.5 || chance(scores[0]!) >= chance(scores.at(-1)!);
  const window = windows.at(isNarrow ? 0 : -1)!;
  const first = window[0]!;
  // A few sentences of one text that state it need not each be read alone.
  const isQuotable =
    side === 'stated' && isNarrow && window.every(({ document }) => document === first.document);
  // Elsewhere a wider reading has agreed, and the test would also drop one true contradiction in twelve.
  const isInDoubt = side === 'contradicted' && windows.length === 1;
  const alone = new Map<Passage, number>();
  // Where only the wider reading decides, what it added is the likeliest cause.
  const wasRead = (passage: Passage): number => Number(windows[0]!.includes(passage));
  const suspects = window.filter((one) => !isQuotable || mayStateAlone(one, wording));
  for (const passage of suspects.sort((a, b) => wasRead(a) - wasRead(b))) {
    const pair = { premise: premiseOf([passage]), hypothesis: wording };
    const own = window.length === 1 ? 1 : chance((await verifier.relate([pair], signal))[0]!);
    if (isInDoubt && own > 0.5 && (await canBothHold(passage, wording, verifier, signal))) continue;
    if (own > DECIDES_ALONE) return [passage];
    alone.set(passage, own);
  }
  const [best, ...others] = window
    .filter((one) => alone.has(one))
    .sort((a, b) => alone.get(b)! - alone.get(a)!);
  if (best && alone.get(best)! > 0.5) return [best];
  if (isQuotable) return [first, ...window.filter((_, at) => at > 0 && addsWords(window, at, wording))];
  if (!best || alone.size < window.length) return null;
  return [best, ...others.filter(({ document }) => document === best.document).slice(0, 1)];
}

const addsWords = (window: Window, at: number, statement: string): boolean =>
  termsOf(statement).some((term) => window.findIndex(({ terms }) => terms.has(term)) === at);
