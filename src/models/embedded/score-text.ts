import type { Token } from 'node-llama-cpp';
import { askAfter, type Task } from './task.js';

/** Each position returns the whole vocabulary, so only this many are held at once. */
const SCORED_AT_ONCE = 16;
/** What a probability that underflows single precision counts as. */
const LEAST_PROBABILITY = 2 ** -149;

/** The log probability that the reply starts with `text`. */
export function* scoreText(last: Token, text: readonly Token[]): Task<number> {
  const predictors = [last, ...text.slice(0, -1)];
  let logProbability = 0;
  for (let start = 0; start < text.length; start += SCORED_AT_ONCE) {
    const targets = text.slice(start, start + SCORED_AT_ONCE);
    const asked = predictors
      .slice(start, start + SCORED_AT_ONCE)
      .map((token) => askAfter(token, { probabilities: true, options: { temperature: 0 } }));
    const outputs = yield asked;
    outputs.forEach((output, index) => {
      logProbability += Math.log(output!.next.probabilities!.get(targets[index]!) || LEAST_PROBABILITY);
    });
  }
  return logProbability;
}
