import { createHash } from 'node:crypto';
import type { LlamaModel, Token } from 'node-llama-cpp';
import type { WriteRequest, Written } from '../../core/ports.js';
import { askAfter, type Task } from './task.js';

/** Generates up to the end of the first line that holds text. */
export function* writeLine(
  model: Pick<LlamaModel, 'isEogToken' | 'detokenize'>,
  input: readonly Token[],
  { maxTokens, temperature, seed }: Omit<WriteRequest, 'prompt'>,
): Task<Pick<Written, 'text' | 'ending'> & { tokens: number }> {
  const written: Token[] = [];
  let text = '';
  while (written.length < maxTokens) {
    // A seed for each position makes a sample independent of other requests.
    const digest = createHash('sha256').update(`${seed} ${written.length} ${input}`).digest();
    const options = { temperature, topK: 0, topP: 1, seed: digest.readUInt32LE() >>> 1 };
    const [output] = yield [askAfter(written.at(-1) ?? input.at(-1)!, { token: true, options })];
    const token = output!.next.token!;
    written.push(token);
    if (model.isEogToken(token)) return { text: text.trim(), ending: 'complete', tokens: written.length };
    text = model.detokenize(written).trimStart();
    const [line = '', ...later] = text.split(/[\r\n]/);
    if (later.length > 0) return { text: line.trim(), ending: 'complete', tokens: written.length };
  }
  return { text: text.trim(), ending: 'truncated', tokens: written.length };
}
