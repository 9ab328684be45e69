import { logit } from '../../core/odds.js';
import type { TreeNode } from '../report/report.js';

type Beliefs = Pick<TreeNode, 'pTrue' | 'pTrueOfNegation'>;

export const isUnjudged = ({ pTrue, pTrueOfNegation }: Beliefs): boolean =>
  (pTrue ?? pTrueOfNegation) === null;

/** Eq. 4: the model gives opposite answers for a statement and for its negation. */
export function isIntegral({ pTrue, pTrueOfNegation }: Beliefs): boolean {
  return pTrue !== null && pTrueOfNegation !== null && (pTrue - 0.5) * (pTrueOfNegation - 0.5) < 0;
}

/** Eq. 7: from -1 (sure that it is false) to 1 (sure that it is true). Null where an answer is missing. */
export function beliefWeight({ pTrue, pTrueOfNegation }: Beliefs): number | null {
  if (pTrue === null || pTrueOfNegation === null) return null;
  return pTrue === pTrueOfNegation ? 0 : (pTrue - pTrueOfNegation) / (pTrue + pTrueOfNegation);
}

/**
 * Integrity for a model with a lean. A small model calls most statements true, and their negations too, so eq. 4
 * would prune nearly all. What it knows shows in the gap between the two answers. Past 95% a gap means nothing.
 */
export function isToldFromNegation({ pTrue, pTrueOfNegation }: Beliefs): boolean {
  if (pTrue === null || pTrueOfNegation === null) return false;
  return Math.abs(logit(pTrue, 3) - logit(pTrueOfNegation, 3)) >= 0.5;
}
