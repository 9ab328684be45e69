import type { Verifier } from '../../core/ports.js';
import { denies } from '../../language/denial.js';
import { findReference } from '../../language/reference.js';
import type { Passage } from '../passage.js';
import { premiseOf } from './window.js';

const NO_CLASH = 0.05;
/** In bytes. The verifier refuses a hypothesis of more tokens. */
const LONGEST_HYPOTHESIS = 470;

/**
 * The verifier reads a statement as a retelling of its premise, so to it "Owls eat mice" contradicts "Owls eat
 * beetles". Shown the two as one text, it tells a further fact, or another of several ways, from a clash.
 */
export async function canBothHold(
  passage: Passage,
  statement: string,
  verifier: Pick<Verifier, 'relate'>,
  signal: AbortSignal,
): Promise<boolean> {
  // In the joined text, "she" seems to be somebody else. And a denial is no further fact.
  if (findReference(passage.text)?.kind === 'pronoun' || denies(passage.text) !== denies(statement))
    return false;
  const hypothesis = `${passage.text.replace(/(?<=[\p{L}\p{N})])$/u, '.')} ${statement}`;
  if (new TextEncoder().encode(hypothesis).length > LONGEST_HYPOTHESIS) return false;
  const [scores] = await verifier.relate([{ premise: premiseOf([passage]), hypothesis }], signal);
  return scores!.contradict < NO_CLASH;
}
