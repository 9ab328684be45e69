import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Token } from 'node-llama-cpp';
import { shareOfTrue } from '../../src/models/embedded/judge-labels.js';
import { writeLine } from '../../src/models/embedded/write-line.js';

const END = '$';
const tokensOf = (text: string): Token[] => [...text].map((character) => character.charCodeAt(0) as Token);
const letters = {
  isEogToken: (token?: Token) => token === END.charCodeAt(0),
  detokenize: (tokens: readonly Token[]) => String.fromCharCode(...tokens),
};

/** Runs the task on a model that recites `reply`, and talks nonsense once its context holds anything else. */
function recite(input: string, reply: string, maxTokens: number) {
  const script = input + reply + END;
  const task = writeLine(letters, tokensOf(input), { maxTokens, temperature: 0, seed: 0 });
  let context = input.slice(0, -1);
  let step = task.next();
  while (!step.done) {
    const outputs = step.value.map((item) => {
      context += String.fromCharCode(item[0]);
      return { next: { token: tokensOf((script.startsWith(context) && script[context.length]) || '?')[0] } };
    });
    step = task.next(outputs);
  }
  return step.value;
}

for (const [reply, maxTokens, text, ending] of [
  ['One.\nTwo.', 100, 'One.', 'complete'],
  ['\n \n One. \r\nTwo.', 100, 'One.', 'complete'],
  ['', 100, '', 'complete'],
  ['One two', 5, 'One t', 'truncated'],
] as const) {
  test(`${JSON.stringify(reply)} within ${maxTokens} tokens is ${ending}`, () => {
    const written = recite('Go:', reply, maxTokens);
    assert.deepEqual([written.text, written.ending], [text, ending]);
  });
}

test('spellings add up, a missing label is not impossible, and other answers give null', () => {
  const share = (probabilities: Record<string, number>): number | null =>
    shareOfTrue(
      new Map(Object.entries(probabilities).map(([letter, p]) => [tokensOf(letter)[0]!, p])),
      tokensOf('Tt'),
      tokensOf('Ff'),
    );
  assert.equal(share({ T: 0.25, t: 0.125, F: 0.125, x: 0.5 }), 0.75);
  assert.equal(share({ T: 0.99, x: 0.01 }), 0.99);
  assert.equal(share({ x: 0.99, T: 0.009, F: 0.001 }), null);
});
