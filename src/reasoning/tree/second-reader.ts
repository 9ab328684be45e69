import { logit, sigmoid } from '../../core/odds.js';
import type { Reading } from '../../evidence/reading/read.js';
import type { Inquiry } from './inquiry.js';
import { readingPrompt } from './prompts.js';

/** Below this the source is silent, and a model's answer would come from its memory. Above that the verifier is sure. */
const UNSURE = { from: 0.2, to: 0.65 };
/** What a unit of the model's log-odds is worth, and the most of them that count. */
const WEIGHT = 0.4;
const LIMIT = 4;

/** Where the verifier is unsure, has the language model read the same passages, and adds its answer in. */
export async function readAgain(statement: string, reading: Reading, inquiry: Inquiry): Promise<Reading> {
  const { stated, contradicted, premise } = reading;
  const chance = Math.max(stated, contradicted);
  if (chance < UNSURE.from || chance >= UNSURE.to) return reading;
  inquiry.announce('Reading the evidence again');
  const shift = WEIGHT * logit((await inquiry.judge(readingPrompt([premise, statement]))) ?? 0.5, LIMIT);
  return {
    ...reading,
    stated: sigmoid(logit(stated) + shift),
    contradicted: sigmoid(logit(contradicted) - shift),
  };
}
