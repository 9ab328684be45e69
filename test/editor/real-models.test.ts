import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startEditor, type Editor } from './harness/editor.js';
import { SMALL_MODEL_SETTINGS } from './harness/models.js';

let editor: Editor;
before(async () => void (editor = await startEditor({ settings: SMALL_MODEL_SETTINGS })));
after(() => editor?.close());

test('the package checks a claim with the real small models', async () => {
  const suite = new URL('./in-host/suite.mjs', import.meta.url).href;
  await editor.evaluate(async (api, url) => (await import(url)).run(api), suite);
  await editor.panel.getByText('SmolLM2-135M-Instruct, beliefs from token probabilities').waitFor();
  assert.ok((await editor.panel.getByRole('treeitem').count()) > 0);
  await editor.screenshot('real-small-models');
});
