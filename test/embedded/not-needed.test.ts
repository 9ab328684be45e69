import assert from 'node:assert/strict';
import { mkdir, symlink } from 'node:fs/promises';
import { test } from 'node:test';
import { givenEvidence } from '../../src/evidence/sources/given.js';
import { EMBEDDER_MODEL } from '../../src/models/embedder/catalog.js';
import { modelFolder, modelsFolder } from '../../src/models/store/stored-models.js';
import { VERIFIER_MODEL } from '../../src/models/verifier/catalog.js';
import { createEngine } from '../../src/workspace/engine/engine.js';
import { fetchSmallModels } from '../editor/harness/models.js';
import { never } from '../fakes.js';
import { startHub } from '../store/stand-in-hub.js';

test('the language model is not even proposed until a source leaves a claim open', async (t) => {
  await fetchSmallModels();
  const stored = [VERIFIER_MODEL, EMBEDDER_MODEL].map((model) => [model, modelFolder(model)] as const);
  const hub = await startHub(t, {});
  await mkdir(modelsFolder());
  for (const [model, folder] of stored) await symlink(folder, modelFolder(model), 'junction');
  const proposed: string[] = [];
  const engine = createEngine({}, { confirmDownload: async ({ model }) => proposed.push(model) < 0 });
  t.after(engine.dispose);
  const source = await givenEvidence([
    'The Tay Bridge opened in 1878. Thomas Bouch designed the Tay Bridge.',
  ]);
  const check = (claim: string) =>
    engine.check({ claim, evidence: [{ ...source, kind: 'named' }] }, {}, never);

  assert.equal((await check('The Tay Bridge was designed by Thomas Bouch.')).verdict, 'supported');
  assert.equal((await check('The Tay Bridge opened in 1901.')).correction, 'The Tay Bridge opened in 1878.');
  engine.wake();
  assert.deepEqual(proposed, []);
  await assert.rejects(check('Whales are fish.'), { code: 'download-declined' });
  assert.deepEqual([proposed, hub.requests], [['HuggingFaceTB/SmolLM3-3B'], []]);
});
