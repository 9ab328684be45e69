import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { eventually, startEditor, type Editor } from './harness/editor.js';
import { SMALL_MODEL_SETTINGS } from './harness/models.js';

let editor: Editor;
before(
  async () =>
    void (editor = await startEditor({
      files: { 'later.md': 'Snow is white.\n' },
      settings: SMALL_MODEL_SETTINGS,
    })),
);
after(() => editor?.close());

test('the package checks a claim with the real small models', async () => {
  const suite = new URL('./in-host/suite.mjs', import.meta.url).href;
  await editor.evaluate(async (api, url) => (await import(url)).run(api), suite);
  await editor.panel.getByText('SmolLM2-135M-Instruct, beliefs from token probabilities').waitFor();
  assert.ok((await editor.panel.getByRole('treeitem').count()) > 0);
  await editor.screenshot('real-small-models');
});

test('a model that has left loads again as soon as text is selected', async () => {
  const host = await editor.evaluate(() => process.pid);
  const child = (): number =>
    Number(spawnSync('pgrep', ['-P', String(host), '-f', 'embedded-process'], { encoding: 'utf8' }).stdout);
  assert.ok(child() > 0);
  process.kill(child(), 'SIGKILL');
  await eventually('the model to leave', () => child() === 0);
  await editor.open('later.md', 'Snow is white.');
  await eventually('the model to come back', () => child() > 0);
});
