import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { reviewForAgent } from '../../src/agents/tools.js';
import { readDocument } from '../../src/documents/read.js';
import { openEvidence } from '../../src/workspace/evidence/project-evidence.js';
import { loadProject } from '../../src/workspace/project/project.js';
import { fakeEngine, fakeModels, never, usage } from '../fakes.js';
import { folderWith } from '../folder.js';

test('an agent is told what stayed doubtful, so that no findings does not read as a pass', async (t) => {
  const root = folderWith(t, { 'post.md': '# Sea\n\nWhales sleep upright.' });
  const evidence = openEvidence({ root, sources: [] });
  t.after(() => evidence.dispose());
  const workspace = {
    engine: fakeEngine(fakeModels({ judge: async () => ({ pTrue: 0.5, source: 'votes', usage }) })),
    open: { project: await loadProject(root), evidence },
    read: async (path) => readDocument(path, await readFile(path, 'utf8')),
  };
  const { outcome, doubtful } = await reviewForAgent({ paths: ['post.md'] }, workspace, never);
  assert.match(outcome, /^0 findings, but most claims are unconfirmed/);
  assert.deepEqual(
    doubtful.map(({ path, line, standing, text }) => [path, line, standing, text]),
    [['post.md', 3, 'doubtful', 'Whales sleep upright.']],
  );
});
