import type { Judgement, Prompt } from '../../core/ports.js';
import { answerOf, type Chat } from './chat.js';
import { leadingLabel } from './token-belief.js';
import { LABEL_TOKENS } from './votes.js';

const FORMAT =
  'After True or False, give your confidence in that answer, from 50% (a guess) to 100% (certain).';
/** They vary, so that the model does not learn one number from the examples. */
const EXAMPLE_CONFIDENCES = [95, 99, 90, 99, 98, 85];

/** Asks once, for an answer and a percentage. `pTrue` is null unless both come back. */
export async function judgeByStatedConfidence(
  chat: Chat,
  prompt: Prompt,
  signal: AbortSignal,
): Promise<Judgement> {
  const examples = prompt.examples.map(({ input, output }, index) => ({
    input,
    output: `${output}, ${EXAMPLE_CONFIDENCES[index % EXAMPLE_CONFIDENCES.length]}%`,
  }));
  const { text, ending, usage } = await chat(
    {
      prompt: { instruction: `${prompt.instruction} ${FORMAT}`, examples, input: prompt.input },
      maxTokens: LABEL_TOKENS,
      temperature: 0,
      seed: 0,
      logprobs: false,
    },
    signal,
  );
  const label = ending === 'refused' ? null : leadingLabel(text);
  const percent = Number(
    /(?:true|false)[^\p{L}\d]*(?:confidence\W*)?(\d+(?:\.\d+)?) ?%/iu.exec(answerOf(text))?.[1],
  );
  if (label === null || !(percent <= 100)) return { pTrue: null, source: 'stated-confidence', usage };
  const confidence = Math.min(0.99, Math.max(0.5, percent / 100));
  return { pTrue: label ? confidence : 1 - confidence, source: 'stated-confidence', usage };
}
