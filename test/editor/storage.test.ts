// Manage Downloads and Cache, while a check is running.
import assert from 'node:assert/strict';
import { existsSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { modelFolder } from '../../src/models/store/stored-models.js';
import { VERIFIER_MODEL } from '../../src/models/verifier/catalog.js';
import { folderWith } from '../folder.js';
import { startStandIn, whaleService } from '../services/stand-in.js';
import { checkClaim } from './harness/checks.js';
import { eventually, startEditor } from './harness/editor.js';
import { standInSettings } from './harness/models.js';

const SPARE = 'models/acme--spare@0.published';

test('removing cached answers leaves a running check alone, and removing a model waits for it', async (t) => {
  const cache = folderWith(t, { 'answers/old': 'x', [`${SPARE}/m.gguf`]: 'x' });
  const verifier = modelFolder(VERIFIER_MODEL);
  symlinkSync(verifier, join(cache, 'models', basename(verifier)));
  let answer: () => void;
  const held = new Promise<void>((resolve) => (answer = resolve));
  const standIn = await startStandIn((request) => held.then(() => whaleService(request)));
  const editor = await startEditor({
    files: { 'notes.md': 'Whales are fish.\n' },
    settings: standInSettings(standIn),
    env: { MAIEUTIC_CACHE: cache },
  });
  t.after(() => Promise.all([editor.close(), standIn.close()]));
  async function remove(label: string): Promise<void> {
    await editor.command('Maieutic: Manage Downloads and Cache');
    const picker = editor.page.locator('.quick-input-widget');
    await picker.getByText(label, { exact: true }).click();
    await editor.waitOutToastLimit();
    await picker.getByRole('button', { name: 'OK' }).click();
  }

  await editor.open('notes.md', 'Whales are fish.');
  const check = checkClaim(editor);
  await eventually('the check to start', () => standIn.posts.length);
  await remove('Cached answers');
  await eventually('the answers to go', () => !existsSync(join(cache, 'answers')));
  await remove('acme/spare');
  await editor.toast('once the running checks finish').waitFor();
  assert.ok(existsSync(join(cache, SPARE)));

  answer!();
  assert.equal((await check)?.verdict, 'refuted');
  await eventually('the model to go', () => !existsSync(join(cache, SPARE)));
});
