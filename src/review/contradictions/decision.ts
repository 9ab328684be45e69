import { logit } from '../../core/odds.js';
import { chancesOf } from '../../evidence/reading/calibration.js';
import type { Signals } from '../../evidence/reading/signals.js';
import type { Statement } from './statement.js';

/** The reader's least probability of a contradiction. */
const LEAST_CHANCE = 0.7;
/** In log-odds, from a logistic fit of labelled contradictions against false alarms in published texts. */
const WORTH = { sharedTerms: 1.3, sameSubject: 0.5, otherValue: 1.6 };
const NEEDED_IN_LONG_TEXT = 5;

/**
 * The reader takes it that two sentences speak of one thing. The more sentences there are, the more pairs only seem
 * to, and so the more a pair must show that it does.
 */
export function isConflict(a: Statement, b: Statement, signals: Signals): boolean {
  const { contradicted } = chancesOf(signals);
  const shared = [...a.terms].filter((term) => b.terms.has(term) && !/^\d/.test(term)).length;
  const isSameSubject =
    a.subject.every((term) => b.terms.has(term)) && b.subject.every((term) => a.terms.has(term));
  const weight =
    logit(contradicted) +
    WORTH.sharedTerms * Math.log1p(shared) +
    WORTH.sameSubject * Number(isSameSubject) +
    WORTH.otherValue * signals.otherValue;
  return contradicted >= LEAST_CHANCE && weight >= NEEDED_IN_LONG_TEXT * crowdingOf(a, b);
}

/** 0 for a text of two sentences, and nearly 1 for a page. It does not depend on what else is under review. */
export function crowdingOf(a: Statement, b: Statement): number {
  const [ofA, ofB] = [a.claim.document, b.claim.document];
  return Math.max(0, 1 - 2 / (ofA.sentences.length + (ofA === ofB ? 0 : ofB.sentences.length)));
}
