import { MaieuticError } from '../core/errors.js';

const MAX_CLAIM_LENGTH = 2000;

const CODE = [
  /^```[^]*```$|^`[^`]+`$/,
  /^(?:const|let|var) [\w${[][^=]*=|^(?:function|def|fn|func) \w+ ?\(|^import .*(?:from ['"]|;$)|^from [\w.]+ import |^#include/,
  /^(?:if|for|while|switch) ?\(.*\) ?[{\w].*[;{}]$/,
  /^[\w$.]+\(.*\);?$/,
  /^[\w$.[\]]+ ?[-+:]?= ?\S.*[;)\]}]$/,
  /^[{[<].*[}\]>][;,]?$/,
  /^SELECT .* FROM /,
  /(?:\) ?\{|=>|\);).*[;{}]$/,
];

/** The claim on one line. Throws where there is nothing to check. */
export function cleanClaim(text: string): string {
  if (text.trim().length > MAX_CLAIM_LENGTH) {
    throw new MaieuticError(
      'claim-too-long',
      `The claim has ${text.trim().length} characters, and the limit is ${MAX_CLAIM_LENGTH}. Check one sentence at a time, or review the document.`,
    );
  }
  const claim = text
    .replace(/[\u200b\ufeff\u00ad]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize();
  if (claim === '') throw new MaieuticError('empty-claim', 'The claim is empty. Give a sentence to check.');
  if (!/\p{L}|\d.*[=<>].*\d/u.test(claim)) {
    throw new MaieuticError(
      'not-a-claim',
      'There are no words here to check. Give a sentence that asserts something.',
    );
  }
  if (CODE.some((pattern) => pattern.test(claim))) {
    throw new MaieuticError(
      'not-a-claim',
      'This looks like code, not a claim. Give a sentence that asserts something.',
    );
  }
  return claim;
}
