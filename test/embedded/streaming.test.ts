import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFile, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { FOUR_BIT_FORMAT } from '../../src/models/embedded/catalog.js';
import { Converter } from '../../src/models/embedded/convert/converter.js';
import { obtainWeights } from '../../src/models/embedded/weights-file.js';
import type { StoreHost } from '../../src/models/store/host.js';
import type { HubModel } from '../../src/models/store/hub.js';
import { missingBytes } from '../../src/models/store/store.js';
import { folderSize, modelFolder, workFolder } from '../../src/models/store/stored-models.js';
import { folderWith } from '../folder.js';
import { startHub } from '../store/stand-in-hub.js';
import { writeTinyModel } from './tiny-model.js';

const { signal } = new AbortController();
const FIRST_PART = 'model-00001-of-00002.safetensors';

/** A hub with a model whose first part, of 12 MB, takes two pieces. */
async function start(t: TestContext) {
  const folder = folderWith(t, {});
  const contents = await writeTinyModel(folder, { config: { intermediate_size: 32_000 }, parts: true });
  const target = join(folder, 'expected');
  const converter = await Converter.start({ name: 'acme/tiny', folder, target, quantization: 'q4_0' });
  await converter.convertFolder(() => undefined, signal);
  const expected = await readFile(target);

  const hub = await startHub(t, contents);
  const weights = hub.model.files.filter(({ path }) => path.endsWith('.safetensors'));
  const files = hub.model.files.filter((file) => !weights.includes(file));
  const result = {
    path: 'model.gguf',
    size: expected.length,
    sha256: createHash('sha256').update(expected).digest('hex'),
  };
  const model: HubModel = {
    ...hub.model,
    format: FOUR_BIT_FORMAT,
    files,
    streamed: { files: weights, result },
  };
  const obtain = (host: StoreHost = {}, until = signal): Promise<string> =>
    obtainWeights({ kind: 'hub', stored: model, identity: '' }, host, until);
  return {
    model,
    obtain,
    size: weights[0]!.size,
    work: workFolder(modelFolder(model)),
    assertWhole: async () => assert.ok(expected.equals(await readFile(await obtain()))),
    /** Takes the place of the hub in its first reply for the first part. */
    spoil(fault: (typeof hub.faults)[number]): void {
      hub.faults.push(...files.map((): typeof fault => (response, bytes) => response.end(bytes)), fault);
    },
    starts: () =>
      hub.requests
        .filter(({ url }) => url!.endsWith(FIRST_PART))
        .map(({ headers }) => Number(/\d+/.exec(headers.range ?? '0'))),
  };
}

async function cancelAfterOnePiece({ spoil, obtain }: Awaited<ReturnType<typeof start>>): Promise<void> {
  spoil((response, bytes) => response.write(bytes.subarray(0, -1000)));
  const controller = new AbortController();
  const host: StoreHost = { onProgress: ({ fraction }) => void (fraction > 0.5 && controller.abort()) };
  await assert.rejects(obtain(host, controller.signal), { name: 'AbortError' });
}

test('weights are converted as they arrive, over a cut connection too', async (t) => {
  const { spoil, assertWhole, starts } = await start(t);
  spoil((response, bytes) => response.end(bytes.subarray(0, 70_001)));
  await assertWhole();
  assert.deepEqual(starts(), [0, 70_001]);
});

test('a cancelled download holds no weights, and carries on from what was converted', async (t) => {
  const world = await start(t);
  await cancelAfterOnePiece(world);
  assert.ok((await folderSize(world.work)) < world.model.streamed!.result.size + 10_000);
  assert.ok((await missingBytes([world.model])) < world.size / 2);
  await world.assertWhole();
  assert.equal(world.starts().length, 2);
  assert.ok(world.starts()[1]! > world.size / 2);
});

test('what an earlier run converted is not trusted: if it has gone bad, all is fetched again', async (t) => {
  const world = await start(t);
  await cancelAfterOnePiece(world);
  await truncate(join(world.work, 'raw/model.gguf'), 100_000);
  await world.assertWhole();
  assert.deepEqual(world.starts().map(Boolean), [false, true, false]);
});

test("weights that are not the publisher's are refused, and nothing made of them is kept", async (t) => {
  const { spoil, obtain, assertWhole, starts } = await start(t);
  spoil((response, bytes) => response.end(Buffer.from(bytes).fill(1, 50_000, 50_001)));
  await assert.rejects(obtain(), { code: 'damaged-download', message: new RegExp(FIRST_PART) });
  await assertWhole();
  assert.deepEqual(starts(), [0, 0]);
});
