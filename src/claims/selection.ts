import { cleanClaim } from './clean.js';
import { describeFailure } from '../core/errors.js';
import type { Sentence } from '../documents/document.js';
import { AUXILIARIES, endsInS, isPastTense, tokensOf } from '../language/words.js';

/** Why a sentence asserts nothing, or null for a claim. In doubt it is a claim: checking it costs only time. */
export function whyNoClaim({ text, role, ignored, incomplete }: Sentence): string | null {
  if (ignored) return 'An ignore comment covers it.';
  if (incomplete) return 'Part of it is a formula, variable or reference that was not read.';
  if (/[?？]["'”’)\]]*$/u.test(text) && !/["“][^"“]*\?["”]$/.test(text)) return 'It is a question.';
  try {
    cleanClaim(text);
  } catch (error) {
    // A sentence that is too long does assert something, so it has to show as failed.
    return describeFailure(error).code === 'claim-too-long' ? null : 'It is code or symbols.';
  }
  const words = tokensOf(text);
  // Scripts without spaces go on, to be reported as a language that the verifier does not read.
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]{4}/u.test(text)) return role === 'body' ? null : FRAGMENT;
  const punctuated = /[.!][^\p{L}\p{N}]*$/u.test(text);
  if (words.length < (punctuated && role === 'body' ? 2 : 3)) return FRAGMENT;
  if (!words.some((word) => /^\p{L}{2}/u.test(word))) return FRAGMENT;
  if (ASIDE.test(text)) return 'It speaks to the reader, not of a fact.';
  if (text.endsWith(':') && (words.length < 8 || ANNOUNCEMENT.test(text))) {
    return 'It only introduces what follows.';
  }
  if (role === 'heading')
    return hasAuxiliary(words) && !/^(how|what|why|when|where|which|who)\b/i.test(text)
      ? null
      : 'It is a heading.';
  if (punctuated) return words.length > 2 || hasInflectedVerb([...words, '']) ? null : FRAGMENT;
  return hasAuxiliary(words) || hasInflectedVerb(words) || words.length > 7 ? null : FRAGMENT;
}

const FRAGMENT = 'It is not a full sentence.';
const ANNOUNCEMENT =
  /\b(?:following|as follows|below|like (?:this|so)|for example|example|here (?:is|are))\b[^,;]*:$/i;
const ASIDE =
  /^(?:as an ai\b|i(?:'m| am) sorry|i apologi[sz]e|i hope|thanks?\b(?! to)|let me know|let['’]s\b|feel free|for (?:more|further|additional) (?:information|details)\b|see (?:also|the|below|above)\b|welcome to|copyright (?:\(c\)|©|\d)|todo\b|fixme\b)/i;

const hasAuxiliary = (words: readonly string[]): boolean =>
  words.slice(1, -1).some((word) => AUXILIARIES.has(word.toLowerCase()));

const hasInflectedVerb = (words: readonly string[]): boolean =>
  words.slice(0, -1).some((word) => endsInS(word) || isPastTense(word.toLowerCase()));
