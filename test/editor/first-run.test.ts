import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { SMALL_MODEL } from '../../src/models/embedded/catalog.js';
import { formatBytes } from '../../src/models/store/host.js';
import { VERIFIER_MODEL } from '../../src/models/verifier/catalog.js';
import { checkClaim } from './harness/checks.js';
import { eventually, startEditor, type Editor } from './harness/editor.js';
import { SMALL_MODEL_SETTINGS } from './harness/models.js';

const cache = mkdtempSync(join(tmpdir(), 'maieutic-cache-'));
const hub = { requests: 0, open: 0 };
// A hub that sends the start of each file and then stalls.
const server = createServer((_, response) => {
  hub.requests++;
  hub.open++;
  response.on('close', () => hub.open--).write(Buffer.alloc(500));
});

let editor: Editor;
before(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  editor = await startEditor({
    untrusted: true,
    settings: SMALL_MODEL_SETTINGS,
    files: { '.maieutic/facts.json': 'An untrusted workspace is not read, so this is no fault.' },
    env: { MAIEUTIC_CACHE: cache, HF_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}` },
  });
});
after(async () => {
  await editor?.close();
  server.close().closeAllConnections();
  rmSync(cache, { recursive: true });
});

const dialog = () => editor.page.locator('.monaco-dialog-box');

test('the walkthrough leads to the sample, in an untrusted workspace too', async () => {
  assert.equal(await editor.evaluate((api) => api.workspace.isTrusted), false);
  const step = editor.page.getByText('Check a claim', { exact: true });
  // The editor registers a walkthrough some time after the extension has started.
  await eventually('the walkthrough', async () => {
    await editor.evaluate((api) =>
      api.commands.executeCommand('workbench.action.openWalkthrough', 'maieutic.maieutic#start'),
    );
    return step.isVisible();
  });
  await step.click();
  await editor.panel.getByText('Where a claim stands').waitFor();
  await editor.screenshot('walkthrough');
  await editor.page.getByRole('button', { name: 'Open the Sample' }).first().click();
  await eventually('the cursor to be in a claim', () =>
    editor.evaluate(
      ({ window: { activeTextEditor: shown } }) =>
        shown?.document.lineAt(shown.selection.active).text === 'Whales are fish.',
    ),
  );
  await editor.evaluate(async ({ window: { tabGroups } }) => {
    await tabGroups.close(tabGroups.all.flatMap(({ tabs }) => tabs).filter(({ isActive }) => !isActive));
  });
});

test('a claim that evidence may settle asks for no language model', async () => {
  const input = { claim: 'The gate is red.', evidence: ['The gate is red.'] };
  await editor.evaluate((api, input) => {
    api.lm
      .invokeTool('maieutic_check', { input, toolInvocationToken: undefined })
      .then(undefined, () => undefined);
  }, input);
  const question = dialog().filter({ hasText: 'Maieutic needs to download' });
  const consent = dialog().getByRole('button', { name: 'Yes' });
  await question.or(consent).waitFor();
  if (await consent.isVisible()) await consent.click();
  assert.match(await question.innerText(), /DeBERTa/);
  assert.doesNotMatch(await question.innerText(), /SmolLM/);
  await question.getByRole('button', { name: 'Cancel' }).click();
  await question.waitFor({ state: 'detached' });
});

test('one question states the size of both models, and no means no download', async () => {
  const check = checkClaim(editor);
  const bytes = [SMALL_MODEL, VERIFIER_MODEL]
    .flatMap(({ files }) => files)
    .reduce((sum, { size }) => sum + size, 0);
  await dialog()
    .getByText(`Maieutic needs to download ${formatBytes(bytes)}.`)
    .waitFor();
  await editor.screenshot('download-question');
  await dialog().getByRole('button', { name: 'Cancel' }).click();
  assert.equal(await check, undefined);
  await editor.panel.getByRole('alert').getByText('was not downloaded').waitFor();
  assert.equal(hub.requests, 0);
});

test('a download shows its progress, and Cancel stops it', async () => {
  await editor.panel.getByRole('button', { name: 'Try again' }).click();
  await dialog().getByRole('button', { name: 'Download' }).click();
  await editor.panel.getByRole('progressbar', { name: /Downloading .*: 0 of \d+ MB/ }).waitFor();
  await editor.page
    .locator('.statusbar')
    .getByText(/Downloading .*: 0%/)
    .waitFor();
  await editor.screenshot('downloading');
  await editor.command('Maieutic: Cancel Running Checks');
  await editor.panel.getByRole('heading', { name: 'Cancelled' }).waitFor();
  await eventually('the download to stop', () => hub.open === 0);
});

test('what was downloaded is shown and removed', async () => {
  await editor.command('Maieutic: Manage Downloads and Cache');
  const picker = editor.page.locator('.quick-input-widget');
  await picker.getByText('1 MB, unfinished').first().waitFor();
  await editor.screenshot('storage');
  await picker.getByRole('checkbox', { name: 'Toggle all checkboxes' }).click();
  await picker.getByRole('button', { name: 'OK' }).click();
  await editor.toast('Removed 1 MB').waitFor();
  await editor.command('Maieutic: Manage Downloads and Cache');
  await editor.toast('nothing stored').waitFor();
});
