import { describeFailure } from '../../core/errors.js';
import type { Sentence } from '../../documents/document.js';
import { isEnglish } from '../../language/english.js';
import { mainClause } from '../../language/grammar.js';
import { tokensOf } from '../../language/words.js';
import { cleanClaim } from '../clean.js';

const FRAGMENT = 'It is not a full sentence.';
/** So many words are likely to assert something, whether or not a verb is found among them. */
const LONG = 8;

/** Why a review passes a sentence over, or null where it asserts something. In doubt it does: a check costs only time. */
export function whyNoClaim(sentence: Sentence): string | null {
  if (!reasons.has(sentence)) reasons.set(sentence, findReason(sentence));
  return reasons.get(sentence)!;
}

/** The editor asks about every sentence that is still waiting, each time that it redraws a review. */
const reasons = new WeakMap<Sentence, string | null>();

function findReason({ text, role, ignored, incomplete }: Sentence): string | null {
  if (ignored) return 'An ignore comment covers it.';
  if (incomplete) return 'Part of it is a formula, variable or reference that was not read.';
  if (/[?？]["'”’)\]]*$/u.test(text) && !/["“][^"“]*\?["”]$/.test(text)) return 'It is a question.';
  try {
    cleanClaim(text);
  } catch (error) {
    // A sentence that is too long does assert something, so it has to show as failed.
    return describeFailure(error).code === 'claim-too-long' ? null : 'It is code or symbols.';
  }
  const { subject, predicate } = mainClause(text);
  if (role === 'heading') {
    const states = subject.length > 0 && predicate[0]?.pos === 'AUX' && predicate.length > 1;
    return states && !/^(?:wh(?:at|y|en|ere|ich|o)|how)\b/i.test(text) ? null : 'It is a heading.';
  }
  // It goes on, to be reported as a language that is not read.
  if (role === 'body' && !isEnglish(text)) return null;
  const { length } = tokensOf(text);
  if (
    text.endsWith(':') &&
    (length < LONG || /\b(?:follow(?:s|ing)|below|example|here|like this)\b[^,;]*:$/i.test(text))
  )
    return 'It only introduces what follows.';
  if (/[.!][^\p{L}\p{N}]*$/u.test(text)) return length > 2 || subject.length > 0 ? null : FRAGMENT;
  return length >= LONG || (length > 2 && predicate.length > 0) ? null : FRAGMENT;
}
