import fc from 'fast-check';
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { AnswerStore, digest, shardOf } from '../../src/models/cache/answer-store.js';
import { cachedLanguageModel } from '../../src/models/cache/cached-language-model.js';
import { cachedVerifier } from '../../src/models/cache/cached-verifier.js';
import { checkClaim } from '../../src/reasoning/check.js';
import type { LanguageModel, Pair } from '../../src/core/ports.js';
import { fakeModels, never, usage } from '../fakes.js';

const root = mkdtempSync(join(tmpdir(), 'maieutic-cache-'));
after(() => rmSync(root, { recursive: true }));
const freshFolder = () => mkdtempSync(join(root, 'store-'));
const prompt = { instruction: 'Judge.', examples: [], input: 'A private sentence.' };

function language(folder: string, parts: Partial<LanguageModel> = {}, identity = 'one') {
  const model = { ...fakeModels(parts).language, identity: async () => identity };
  return cachedLanguageModel(model, new AnswerStore(folder));
}

function verifier(folder: string, asked: Pair[] = []) {
  const relate = (pairs: readonly Pair[], signal: AbortSignal) => {
    asked.push(...pairs);
    return fakeModels().verifier.relate(pairs, signal);
  };
  return cachedVerifier({ name: 'nli', identity: async () => 'nli', relate }, new AnswerStore(folder));
}

test('a repeated check asks neither model and gives the same report', async () => {
  const folder = freshFolder();
  const check = (asked: Pair[]) => {
    const models = { language: language(folder), verifier: verifier(folder, asked) };
    return checkClaim({ claim: 'Whales are fish.' }, models, { method: 'paper' }, never);
  };
  const [firstPairs, secondPairs] = [[], []];
  const first = await check(firstPairs);
  const second = await check(secondPairs);
  assert.ok(first.cost.requests > 0 && firstPairs.length > 0);
  assert.deepEqual([second.cost.requests, second.cost.promptTokens, secondPairs.length], [0, 0, 0]);
  assert.deepEqual({ ...second, cost: null }, { ...first, cost: null });
});

test('the model and every part of a request tell answers apart', async () => {
  const folder = freshFolder();
  const request = { prompt, maxTokens: 10, temperature: 1, seed: 1 };
  await language(folder).write(request, never);
  const changes = [
    { seed: 2 },
    { temperature: 0 },
    { maxTokens: 9 },
    { prompt: { ...prompt, instruction: '' } },
  ];
  for (const change of changes) {
    assert.equal((await language(folder).write({ ...request, ...change }, never)).usage.requests, 1);
  }
  assert.equal((await language(folder, {}, 'two').write(request, never)).usage.requests, 1);
  assert.equal((await language(folder).write(request, never)).usage.requests, 0);
});

test('identical requests in flight are sent once, and survive the first caller leaving', async () => {
  let sent = 0;
  const model = language(freshFolder(), {
    async judge(_, signal) {
      sent++;
      await sleep(30, undefined, { signal });
      return { pTrue: 0.7, source: 'votes', usage };
    },
  });
  const leaver = new AbortController();
  const left = model.judge(prompt, leaver.signal);
  const stayed = Promise.all([model.judge(prompt, never), model.judge(prompt, never)]);
  await sleep(10);
  leaver.abort();
  await assert.rejects(left, { name: 'AbortError' });
  const answers = (await stayed).map(({ pTrue, usage }) => [pTrue, usage.requests]);
  assert.deepEqual(answers, [
    [0.7, 1],
    [0.7, 0],
  ]);
  assert.equal(sent, 1);
});

test('a failure is not kept, and no prompt is written down', async () => {
  const folder = freshFolder();
  await assert.rejects(
    language(folder, { judge: () => Promise.reject(new Error('down')) }).judge(prompt, never),
  );
  assert.equal((await language(folder).judge(prompt, never)).usage.requests, 1);
  const [shard] = readdirSync(join(folder, 'v1'));
  assert.doesNotMatch(readFileSync(join(folder, 'v1', shard!), 'utf8'), /private/);
});

test('a deterministic model is not asked again where it had no answer', async () => {
  const { language } = fakeModels({ judge: async () => ({ pTrue: null, source: 'votes', usage }) });
  const model = cachedLanguageModel(
    { ...language, identity: async () => 'one', deterministic: true },
    new AnswerStore(freshFolder()),
  );
  await model.judge(prompt, never);
  assert.equal((await model.judge(prompt, never)).usage.requests, 0);
});

test('the verifier gets only new, distinct pairs, and scores keep their order', async () => {
  const folder = freshFolder();
  const pair = (hypothesis: string) => ({ premise: 'Whales are mammals.', hypothesis });
  const pairs = ['Whales are fish.', 'It rains.', 'Whales swim.', 'Whales are fish.'].map(pair);
  await verifier(folder).relate([pair('It rains.')], never);
  const asked: Pair[] = [];
  assert.deepEqual(
    await verifier(folder, asked).relate(pairs, never),
    await fakeModels().verifier.relate(pairs, never),
  );
  assert.deepEqual(asked, [pairs[0], pairs[2]]);
});

test('a folder that cannot be written does not fail a request', async () => {
  const file = join(freshFolder(), 'not a folder');
  writeFileSync(file, '');
  assert.equal((await language(file).judge(prompt, never)).pTrue, 0.998);
});

test('damage loses records but never alters one', async () => {
  const folder = freshFolder();
  const store = new AnswerStore(folder);
  const entries = [0.125, 'café\n', { text: 'x' }].map((value, index) => [digest(index), value] as const);
  await store.write('00', entries);
  const path = join(folder, 'v1', '00');
  const intact = readFileSync(path);
  const offset = fc.nat(intact.length - 1);
  const property = fc.asyncProperty(offset, fc.nat(255), fc.option(offset), async (at, byte, cut) => {
    const damaged = Buffer.from(intact).fill(byte, at, at + 1);
    writeFileSync(path, damaged.subarray(0, cut ?? undefined));
    await store.write('00', [[digest('later'), 1]]);
    const values = store.read(
      '00',
      entries.map(([key]) => key),
    );
    values.forEach((value, index) => value === undefined || assert.deepEqual(value, entries[index]![1]));
    assert.deepEqual(store.read('00', [digest('later')]), [1]);
  });
  await fc.assert(property, { seed: 4, numRuns: 150 });
});

test('a full store drops its oldest records', async () => {
  const folder = freshFolder();
  const store = new AnswerStore(folder, 256 * 1000);
  for (let index = 0; index < 100; index++) await store.write('00', [[digest(index), index]]);
  assert.deepEqual(readdirSync(join(folder, 'v1')), ['00']);
  assert.ok(statSync(join(folder, 'v1', '00')).size <= 1000);
  assert.deepEqual(store.read('00', [digest(0), digest(99)]), [undefined, 99]);
});

test('processes that write to one file at once lose nothing', async () => {
  const folder = freshFolder();
  const script = `
    import { AnswerStore, digest } from './src/models/cache/answer-store.ts';
    const [folder, name] = process.argv.slice(1);
    const store = new AnswerStore(folder);
    for (let index = 0; index < 300; index++) await store.write('00', [[digest(name + index), name + index]]);`;
  const options = ['--import', 'tsx', '--input-type=module', '--eval', script, folder];
  await Promise.all(['a', 'b'].map((name) => promisify(execFile)(process.execPath, [...options, name])));
  const names = Array.from({ length: 600 }, (_, index) => 'ab'[index % 2]! + (index >> 1));
  assert.deepEqual(new AnswerStore(folder).read('00', names.map(digest)), names);
});

test('opens a store of format v1', async () => {
  const store = new AnswerStore(join(import.meta.dirname, 'fixtures'));
  assert.deepEqual(store.read(shardOf('sample'), [digest('sample')]), [{ pTrue: 0.25, source: 'votes' }]);
});
