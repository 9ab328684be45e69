// What is offered and fetched depends on what the machine can run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { largestAllocation } from '../../src/models/child/allocation-limit.js';
import { canRunStrongerModel } from '../../src/models/embedded/catalog.js';
import { createEmbeddedModel } from '../../src/models/embedded/embedded-model.js';
import { never } from '../fakes.js';
import { folderWith } from '../folder.js';
import { FISH, setEnv } from '../services/serve.js';
import { startHub } from '../store/stand-in-hub.js';

test('the stronger model is offered only where it fits in memory and in one allocation', () => {
  const offered = (memory: number, platform: NodeJS.Platform, electron?: string) =>
    canRunStrongerModel(memory, largestAllocation({ platform, versions: { electron } }));
  assert.deepEqual([offered(32e9, 'linux'), offered(32e9, 'darwin', '39.0.0')], [true, true]);
  assert.deepEqual(
    [offered(8e9, 'linux'), offered(32e9, 'linux', '39.0.0'), offered(32e9, 'win32', '39.0.0')],
    [false, false, false],
  );
});

test('a check downloads no model where llama.cpp will not start, but one can be fetched for elsewhere', async (t) => {
  if (process.platform !== 'linux') return t.skip('It breaks a library as only Linux allows.');
  const hub = await startHub(t, { 'm.gguf': Buffer.from('weights') });
  setEnv(t, { LD_LIBRARY_PATH: folderWith(t, { 'libggml-base.so': 'Not a library.' }) });
  const confirmDownload = t.mock.fn(async () => true);
  const model = createEmbeddedModel('acme/tiny', { confirmDownload });
  t.after(() => model.dispose());
  await assert.rejects(model.judge(FISH, never), { code: 'model-crashed' });
  assert.equal(confirmDownload.mock.callCount(), 0);
  assert.ok(!hub.requests.some(({ url }) => url!.includes('/resolve/')));
  assert.match(await model.weightsPath(never), /m\.gguf$/);
});
