import type { Reading } from './reading.js';
import { logit, sigmoid } from '../../core/odds.js';
import type { Passage } from '../../reasoning/request.js';

/**
 * The probability that an assertion is true, given a passage that is about it. The weights are a rounded logistic
 * fit to half of the evidence benchmark. A longer assertion has more room for a changed detail.
 */
export function truthOf({ assertion, scores, details }: Reading): number {
  if (details.isQuoted && scores.entail > 0.5) return QUOTED;
  return sigmoid(
    0.42 +
      0.14 * logit(scores.entail, 9) -
      0.2 * logit(scores.contradict, 9) -
      0.5 * scores.neutral * (1 - details.textCoverage) -
      1.6 * Number(details.strangeNumber) -
      0.5 * Number(details.strangeName) -
      0.042 * Math.min(assertion.split(' ').length, 30),
  );
}

/**
 * How sure a contradiction may be. The verifier also calls two sentences about different things a contradiction,
 * and is certain of it, so the less a passage was chosen for the claim, the more of the claim it must repeat.
 */
export function ceilingOfConflict({ scores, details }: Reading, { source, incidental }: Passage): number {
  const { lacksSubject, sentenceCoverage, windowShare, missingTerms, changedNumber, strangeName } = details;
  if (scores.contradict < 0.5 || lacksSubject) return 0;
  if (details.otherUnit) return incidental ? 0 : DOUBTFUL;
  if (!source) return 1;
  if (details.isAboutSibling) return 0;
  const repeatsClaim = sentenceCoverage >= 0.7 || missingTerms <= 1;
  if (incidental) {
    // Among a project's comments and pages, nearly every other contradiction is between two different options.
    if (!repeatsClaim || windowShare < 0.5) return 0;
    return changedNumber ? 1 : windowShare >= 0.65 ? DOUBTFUL : 0;
  }
  // A passage that only lacks the claim's number does not deny it.
  const isSilentOnNumber = details.strangeNumber && !changedNumber && !strangeName;
  if (repeatsClaim && (windowShare >= 0.35 || changedNumber || strangeName))
    return isSilentOnNumber ? DOUBTFUL : 1;
  return sentenceCoverage >= 0.5 ? DOUBTFUL : 0;
}

const QUOTED = 0.97;

/** Shown, but never enough for a verdict. */
export const DOUBTFUL = 0.7;
