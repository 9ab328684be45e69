// Runs the real model.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { AnswerStore } from '../../src/models/cache/answer-store.js';
import { cachedEmbedder } from '../../src/models/cache/cached-embedder.js';
import { createEmbedder } from '../../src/models/embedder/embedder.js';
import { never } from '../fakes.js';

const raw = createEmbedder({});
after(() => raw.dispose());

const TEXTS = [
  'Casablanca was once a refuge for sea marauders.',
  'The town became a safe harbour for pirates.',
  'The town has a large mosque.',
  'Zoë paid €5 for a crème brûlée.',
];

test('cosines are near those of the fp32 model in transformers', async () => {
  const [first, ...others] = await cachedEmbedder(raw).embed(TEXTS, never);
  const cosines = others.map((other) => other.reduce((sum, value, at) => sum + value * first![at]!, 0));
  [0.439, 0.214, 0.093].forEach((expected, at) => assert.ok(Math.abs(cosines[at]! - expected) < 0.04));
});

test('a vector is the same alone, among others and from the disk, where it is not computed again', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'maieutic-vectors-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const together = await cachedEmbedder(raw, new AnswerStore(folder)).embed(TEXTS, never);
  assert.deepEqual(await cachedEmbedder(raw).embed([TEXTS[1]!], never), [together[1]]);
  const unloaded = { identity: raw.identity, embed: () => assert.fail('it was asked again') };
  assert.deepEqual(await cachedEmbedder(unloaded, new AnswerStore(folder)).embed(TEXTS, never), together);
});
