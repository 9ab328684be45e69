import type { LlamaModel, Token } from 'node-llama-cpp';
import { askAfter, type Task } from './task.js';

/** Picking this many tokens natively replaces a sort and a copy of the whole vocabulary. */
const LIKELIEST_TOKENS = 256;
/** Below this, the model is about to say something else, and the ratio of the labels is noise. */
const LEAST_LABEL_MASS = 0.02;

/** P(True) against P(False), from one forward pass. */
export function* judgeLabels(model: LlamaModel, last: Token): Task<number | null> {
  const options = { temperature: 1, topK: LIKELIEST_TOKENS, topP: 1 };
  const [output] = yield [askAfter(last, { probabilities: true, options })];
  const likeliest = output!.next.probabilities!;
  return shareOfTrue(likeliest, spellingsOf(model, 'True'), spellingsOf(model, 'False'));
}

/** A label that is not among the likeliest tokens is not impossible: it counts as the last of them. */
export function shareOfTrue(
  likeliest: ReadonlyMap<Token, number>,
  trueTokens: readonly Token[],
  falseTokens: readonly Token[],
): number | null {
  const massOf = (tokens: readonly Token[]): number =>
    tokens.reduce((sum, token) => sum + (likeliest.get(token) ?? 0), 0) || Math.min(...likeliest.values());
  const [yes, no] = [massOf(trueTokens), massOf(falseTokens)];
  return yes + no >= LEAST_LABEL_MASS ? yes / (yes + no) : null;
}

/** A spelling of several tokens counts only if there is no other, since its first token starts other words too. */
function spellingsOf(model: LlamaModel, label: string): Token[] {
  const spellings = [label, label.toLowerCase(), label.toUpperCase()]
    .flatMap((word) => [word, ` ${word}`])
    .map((word) => model.tokenize(word, false, 'trimLeadingSpace'));
  const whole = spellings.filter((tokens) => tokens.length === 1).flat();
  return whole.length > 0 ? [...new Set(whole)] : spellings[0]!.slice(0, 1);
}
