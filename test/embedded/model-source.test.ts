import assert from 'node:assert/strict';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { createEmbeddedModel } from '../../src/models/embedded/embedded-model.js';
import { chooseGguf } from '../../src/models/embedded/model-files.js';
import { startHub } from '../store/stand-in-hub.js';

const PUBLISHER_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];
const { signal } = new AbortController();
const weightsPath = (name: string): Promise<string> => createEmbeddedModel(name, {}).weightsPath(signal);
const identity = (name?: string): Promise<string> => createEmbeddedModel(name, {}).identity(signal);

const BUILDS = [
  'm-BF16.gguf',
  'm-F16.gguf',
  'm-UD-Q4_K_M.gguf',
  'm-Q4_K_M.gguf',
  'm.q8_0.gguf',
  'mmproj-F16.gguf',
];
for (const [files, quant, expected] of [
  [BUILDS, undefined, ['m-Q4_K_M.gguf']],
  [BUILDS, 'Q8_0', ['m.q8_0.gguf']],
  [BUILDS, 'f16', ['m-F16.gguf']],
  [BUILDS, 'UD-Q4_K_M', ['m-UD-Q4_K_M.gguf']],
  [['any.gguf', 'mmproj.gguf', ...PUBLISHER_FILES], undefined, ['any.gguf']],
  [PUBLISHER_FILES, undefined, []],
  [BUILDS, 'Q2_K', /no Q2_K build. Name one of: m-BF16.gguf/],
  [['a.gguf', 'b.gguf'], undefined, /a.gguf, b.gguf/],
  [['README.md'], undefined, /holds no GGUF/],
] as const) {
  test(`${quant ?? 'no quant'} among ${files.length} files gives ${expected}`, () => {
    const choose = (): string[] => chooseGguf(files, quant, 'acme/tiny');
    if (expected instanceof RegExp) assert.throws(choose, { code: 'unknown-model', message: expected });
    else assert.deepEqual(choose(), expected);
  });
}

test('a hub name fetches every part of the named build and nothing else, and then works offline', async (t) => {
  const parts = ['m-Q8_0-00001-of-00002.gguf', 'm-Q8_0-00002-of-00002.gguf'];
  const paths = ['m-Q4_K_M.gguf', ...parts.map((part) => `Q8_0/${part}`)];
  const hub = await startHub(t, Object.fromEntries(paths.map((path) => [path, Buffer.from(path)])));
  const before = await identity('acme/tiny:Q8_0');
  const path = await weightsPath('acme/tiny:Q8_0');
  assert.equal(basename(path), parts[0]);
  assert.deepEqual((await readdir(dirname(path))).sort(), [...parts, 'manifest.json']);
  assert.notEqual(await identity('acme/tiny'), before);
  await assert.rejects(weightsPath('acme/other'), { code: 'unknown-model', message: /acme\/other/ });

  await hub.close();
  assert.equal(await weightsPath('acme/tiny:Q8_0'), path);
  assert.equal(await identity('acme/tiny:Q8_0'), before);
});

test('a file that is damaged while its model is in use is fetched again', async (t) => {
  await startHub(t, { 'm.gguf': Buffer.from('weights') });
  await weightsPath('acme/tiny');
  const model = createEmbeddedModel('acme/tiny', {});
  await writeFile(await model.weightsPath(signal), 'junk');
  assert.equal(await readFile(await model.weightsPath(signal), 'utf8'), 'weights');
});

test('a local file is used in place, and its identity follows its contents', async (t) => {
  const hub = await startHub(t, {});
  const path = join(hub.cache, 'mine.gguf');
  await assert.rejects(weightsPath(path), { code: 'unknown-model', message: /no model at .*mine\.gguf/ });
  await writeFile(path, 'one');
  assert.deepEqual([await weightsPath(path), await weightsPath(hub.cache)], [path, path]);
  const before = await identity(path);
  await writeFile(path, 'other');
  assert.notEqual(await identity(path), before);
  assert.match(await identity(), /SmolLM3-3B@[0-9a-f]{40}/);
  assert.equal(hub.requests.length, 0);
});
