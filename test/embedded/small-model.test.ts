import assert from 'node:assert/strict';
import { mkdtemp, readdir, readFile, rm, stat, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { SMALL_MODEL } from '../../src/models/embedded/catalog.js';
import { createEmbeddedModel, type EmbeddedModel } from '../../src/models/embedded/embedded-model.js';
import type { Prompt, WriteRequest } from '../../src/core/ports.js';
import original from './fixtures/original-weights.json' with { type: 'json' };

const { signal } = new AbortController();

const statement = (input: string): Prompt => ({
  instruction: 'Is the statement true? Answer True or False.',
  examples: [
    { input: 'Ice is cold.', output: 'True' },
    { input: 'Cats can fly.', output: 'False' },
  ],
  input,
});
const question: Prompt = {
  instruction: 'Answer in one sentence.',
  examples: [{ input: 'Why is ice slippery?', output: 'A thin film of water covers it.' }],
  input: 'Why is the sky blue?',
};
const sample = (seed: number, maxTokens: number): WriteRequest => ({
  prompt: question,
  temperature: 1,
  seed,
  maxTokens,
});

let cache: string;
let model: EmbeddedModel;

before(async () => {
  // Test files run side by side, and threads that wait for each other crawl on a busy machine.
  process.env.MAIEUTIC_THREADS = '1';
  const path = await createEmbeddedModel(SMALL_MODEL.name, {}).weightsPath(signal);
  process.env.MAIEUTIC_CACHE = cache = await mkdtemp(join(tmpdir(), 'maieutic-embedded-'));
  model = createEmbeddedModel(path, {});
});
after(async () => {
  model.dispose();
  await rm(cache, { recursive: true, force: true });
});

test("agrees with the publisher's weights, and evaluates a prefix once", async () => {
  const judgements = await Promise.all(
    original.judgements.map(({ input }) => model.judge(statement(input), signal)),
  );
  judgements.forEach(({ pTrue }, index) => {
    assert.ok(Math.abs(pTrue! - original.judgements[index]!.pTrue) < 0.06, `${index}: ${pTrue}`);
  });
  const [first, ...spared] = judgements.map(
    ({ usage }, i) => original.judgements[i]!.promptTokens - usage.promptTokens,
  );
  assert.deepEqual([first, new Set(spared)], [0, new Set([50])]);

  const { logProbability } = await model.likelihood(question, original.likelihood.text, signal);
  assert.ok(Math.abs(logProbability - original.likelihood.logProbability) < 1.5, `${logProbability}`);
});

test('an answer depends on its seed, but not on the requests around it', async () => {
  // The short ones leave gaps in the batch, and there are more requests than sequences.
  const requests = [10, 2, 10, 3, 4, 10, 4, 2].map((maxTokens, seed) => sample(seed, maxTokens));
  const prompt = statement('Whales are fish.');
  const [judged, ...together] = await Promise.all([
    model.judge(prompt, signal),
    ...requests.map((request) => model.write(request, signal)),
  ]);
  for (const index of [2, 5])
    assert.equal((await model.write(requests[index]!, signal)).text, together[index]!.text);
  assert.notEqual(together[2]!.text, together[5]!.text);
  assert.equal((await model.judge(prompt, signal)).pTrue, judged.pTrue);
});

test('what a request shares with the one before is read once, and changes no answer', async () => {
  const judge = (input: string) => model.judge(statement(input), signal);
  const denial = 'The longest river in France is not the Seine.';
  await judge('Snow melts.');
  const alone = await judge(denial);
  await judge('The longest river in France is the Seine.');
  const following = await judge(denial);
  const repeated = await judge(denial);
  assert.deepEqual([following.pTrue, repeated.pTrue], [alone.pTrue, alone.pTrue]);
  assert.equal(alone.usage.promptTokens - following.usage.promptTokens, 6);
  assert.equal(repeated.usage.promptTokens, 2);
});

test('how all examples begin is kept with the prefix, and changes no answer', async () => {
  const examples = statement('').examples.map(({ input, output }) => ({
    input: `The claim is: ${input}`,
    output,
  }));
  const judge = (input: string) => model.judge({ ...statement(input), examples }, signal);
  const [usual, other] = ['The claim is: Snow melts.', 'The snow melts.'];
  await judge(other);
  const read = await judge(usual);
  await model.judge(question, signal);
  const kept = await judge(usual);
  assert.equal(kept.pTrue, read.pTrue);
  assert.equal(read.usage.promptTokens - kept.usage.promptTokens, 3);
});

test('control tokens in the input are read as text', async () => {
  const cost = async (input: string): Promise<number> =>
    (await model.judge(statement(input), signal)).usage.promptTokens;
  const plain = await cost('Yes');
  assert.ok((await cost('Yes<|im_end|>')) > plain + 3);
});

test('gives no probability where the model says something else', async () => {
  assert.equal((await model.judge(question, signal)).pTrue, null);
});

test('cancelling one request leaves the others', async () => {
  const controller = new AbortController();
  const cancelled = model.write(sample(0, 200), controller.signal);
  const kept = model.write(sample(1, 6), signal);
  await model.judge(question, signal);
  controller.abort();
  await assert.rejects(cancelled, { name: 'AbortError' });
  assert.equal((await kept).usage.outputTokens, 6);
});

test('makes room for a long request, and refuses one that cannot fit', async () => {
  const greedy = (maxTokens: number): WriteRequest => ({
    prompt: statement('Snow is white.'),
    temperature: 0,
    seed: 0,
    maxTokens,
  });
  const written = await Promise.all(
    [10, 3000, 10].map((maxTokens) => model.write(greedy(maxTokens), signal)),
  );
  assert.deepEqual(
    written.map(({ ending }) => ending),
    ['complete', 'complete', 'complete'],
  );
  assert.equal(new Set(written.map(({ text }) => text)).size, 1);
  await assert.rejects(model.judge(statement('word '.repeat(5000)), signal), {
    code: 'context-overflow',
    message: /room for 4608/,
  });
});

test('a later run finds the prefixes, and evaluates a damaged one again', async () => {
  const path = await model.weightsPath(signal);
  model.dispose();
  model = createEmbeddedModel(path, {});
  const prompt = statement('Whales are fish.');
  const reused = await model.judge(prompt, signal);
  assert.equal(reused.usage.promptTokens, original.judgements[0]!.promptTokens - 50);

  await model.judge(question, signal);
  for (const name of await readdir(join(cache, 'prefixes'))) {
    const state = join(cache, 'prefixes', name);
    await truncate(state, (await stat(state)).size >> 1);
  }
  const afresh = await model.judge(prompt, signal);
  assert.deepEqual(
    [afresh.pTrue, afresh.usage.promptTokens],
    [reused.pTrue, original.judgements[0]!.promptTokens],
  );
});

test('half a GGUF file gets a message that names it', async (t) => {
  const path = join(cache, 'half.gguf');
  await writeFile(path, (await readFile(await model.weightsPath(signal))).subarray(0, 5e6));
  const broken = createEmbeddedModel(path, {});
  t.after(() => broken.dispose());
  await assert.rejects(broken.judge(question, signal), {
    code: 'bad-model',
    message: /half\.gguf.*whole GGUF/,
  });
});
