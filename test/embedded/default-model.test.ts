import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { DEFAULT_MODEL, EARLIER_MODEL } from '../../src/models/embedded/catalog.js';
import { createEmbeddedModel } from '../../src/models/embedded/embedded-model.js';
import type { StoreHost } from '../../src/models/store/host.js';
import type { HubModel } from '../../src/models/store/hub.js';
import { writeManifest } from '../../src/models/store/manifest.js';
import { modelFolder } from '../../src/models/store/stored-models.js';
import { startHub } from '../store/stand-in-hub.js';

const { signal } = new AbortController();

async function store(model: HubModel): Promise<void> {
  await mkdir(modelFolder(model), { recursive: true });
  await writeFile(join(modelFolder(model), 'model.gguf'), 'no model');
  await writeManifest(modelFolder(model), model, signal);
}

test('whoever has the earlier model keeps it, hears of the new one once, and switches by fetching that', async (t) => {
  const hub = await startHub(t, {});
  const inUse = (): string => createEmbeddedModel(undefined, {}).name;
  assert.equal(inUse(), 'HuggingFaceTB/SmolLM3-3B');
  await store(EARLIER_MODEL);
  await mkdir(`${modelFolder(DEFAULT_MODEL)}.unfinished`);
  assert.equal(inUse(), 'HuggingFaceTB/SmolLM2-1.7B-Instruct');

  const news: string[] = [];
  const host: StoreHost = { onSuccessor: ({ message }) => news.push(message) };
  for (const [name, heard] of [
    [EARLIER_MODEL.name, 0],
    [undefined, 1],
    [undefined, 1],
  ] as const) {
    const model = createEmbeddedModel(name, host);
    const asked = model.judge({ instruction: '', examples: [], input: '' }, signal);
    await assert.rejects(
      asked.finally(() => model.dispose()),
      { message: /SmolLM2-1.7B-Instruct could not be loaded/ },
    );
    assert.equal(news.length, heard);
  }
  assert.match(news[0]!, /SmolLM3-3B .* 6\.2 GB/);

  await store(DEFAULT_MODEL);
  assert.equal(inUse(), 'HuggingFaceTB/SmolLM3-3B');
  assert.equal(hub.requests.length, 0);
});
