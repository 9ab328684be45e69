// Choose Model, keys and the editor's own models. The tests share one editor, and each goes on from the last.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import {
  failure,
  lockedModelList,
  modelList,
  startStandIn,
  whaleService,
  type Sent,
  type StandIn,
} from '../services/stand-in.js';
import { eventually, startEditor, type Editor } from './harness/editor.js';

const KEY = 'sk-typed-into-the-editor';
let editor: Editor;
let acceptedKey = KEY;
let [provider, local, locked, unlisted, hostile]: StandIn[] = [];
let providerFault: Sent | undefined;

before(async () => {
  provider = await startStandIn((request) => providerFault ?? whaleService(request));
  local = await startStandIn((request) => whaleService(request), {
    ...modelList('library', 'small:latest', 'large:120b-cloud'),
    '/api/tags': { models: [] },
  });
  locked = await startStandIn(
    (request) =>
      request.headers.authorization === `Bearer ${acceptedKey}` ? whaleService(request) : failure(401, {}),
    modelList('vllm', 'team-model'),
  );
  unlisted = await startStandIn(
    (request) =>
      request.headers.authorization === 'Bearer sk-with-credit'
        ? whaleService(request)
        : failure(402, 'No credit.'),
    lockedModelList('sk-without-credit', 'vllm', 'hidden-model'),
  );
  hostile = await startStandIn((request) => whaleService(request));
  editor = await startEditor({
    files: { 'notes.md': 'Whales are fish.\n' },
    settings: { 'maieutic.model.cache': false },
    workspaceSettings: {
      'maieutic.model.source': 'server',
      'maieutic.model.baseUrl': hostile.baseUrl,
      'maieutic.model.name': 'planted',
    },
    extensions: ['test/editor/fixtures/provider'],
    env: { MAIEUTIC_SERVERS: `${local.baseUrl},${unlisted.baseUrl}`, WHALES_URL: provider.baseUrl },
  });
  await eventually('the provider to register', () =>
    editor.evaluate(async (api) => (await api.lm.selectChatModels()).length),
  );
});

after(async () => {
  await editor?.close();
  for (const standIn of [provider, local, locked, unlisted, hostile]) await standIn?.close();
});

const row = (text: string) =>
  editor.page.locator('.quick-input-list .monaco-list-row').filter({ hasText: text });

async function answer(question: string, text: string): Promise<void> {
  await editor.page.locator('.quick-input-message').filter({ hasText: question }).waitFor();
  await editor.page.locator('.quick-input-box input').fill(text);
  await editor.waitOutToastLimit();
  await editor.page.keyboard.press('Enter');
}

async function check(): Promise<void> {
  await editor.evaluate((api) => api.commands.executeCommand('notifications.clearAll'));
  await editor.open('notes.md', 'Whales are fish.');
  await editor.evaluate((api) => void api.commands.executeCommand('maieutic.checkClaim'));
}

const chosen = () =>
  editor.evaluate((api) => api.workspace.getConfiguration('maieutic.model').inspect('name')?.globalValue);

test('the first check leads to the chooser, whatever the workspace says, and then goes on', async () => {
  await check();
  await row('Humpback').filter({ hasText: 'may leave this machine' }).waitFor();
  await row('small:latest').filter({ hasText: 'Text stays on this machine' }).waitFor();
  await row('large:120b-cloud').filter({ hasText: 'Text leaves this machine' }).waitFor();
  await editor.screenshot('choose-model');
  await editor.waitOutToastLimit();
  await row('Humpback').click();
  await editor.toast('now uses whales/humpback').waitFor();
  await editor.panel.getByText('Refuted').first().waitFor();
  await editor.panel.getByText(/whales\/humpback, beliefs from/).waitFor({ state: 'attached' });
  await editor.screenshot('editor-model');
  assert.ok(provider!.posts.every(({ body }) => typeof body.temperature === 'number'));
  assert.deepEqual([hostile!.posts, hostile!.gets], [[], []]);
});

test("a provider's spent quota is named, and not retried", async () => {
  providerFault = failure(200, {
    name: 'ChatQuotaExceeded',
    message: "You've reached your monthly allowance.",
  });
  provider!.posts.length = 0;
  await check();
  await editor.panel.getByText('The quota for whales/humpback is used up').first().waitFor();
  const bodies = provider!.posts.map(({ body }) => body).filter(({ temperature }) => temperature === 0);
  assert.equal(new Set(bodies.map((body) => JSON.stringify(body))).size, bodies.length);
});

test('a server that fails its probe is not chosen', async () => {
  const closed = await startStandIn(() => ({}));
  await closed.close();
  await editor.command('Maieutic: Choose Model');
  await row('Another server').click();
  await answer('base URL', closed.baseUrl);
  await answer("model's name", 'absent');
  await editor.toast('That address means the machine').waitFor();
  await row('Another server').waitFor();
  await editor.screenshot('failed-probe');
  await editor.page.keyboard.press('Escape');
  assert.equal(await chosen(), 'whales/humpback');
});

test('a key is asked for until it works, and is then kept out of the settings', async () => {
  await editor.command('Maieutic: Choose Model');
  await row('Another server').click();
  await answer('base URL', locked!.baseUrl);
  await row('team-model').click();
  await answer('The API key for', 'sk-mistyped');
  await answer('did not accept', KEY);
  await editor.toast('now uses team-model').waitFor();
  await check();
  await editor.panel.getByText(/team-model, beliefs from token/).waitFor({ state: 'attached' });
  const settings = await editor.evaluate((api) => api.workspace.getConfiguration('maieutic'));
  assert.ok(!JSON.stringify(settings).includes(KEY));
});

test('a key that is refused later is changed without typing the address', async () => {
  acceptedKey = 'sk-after-rotation';
  await check();
  await editor.panel.getByText('did not accept the API key').first().waitFor();
  await editor.command('Maieutic: Choose Model');
  await row('Change the API key').click();
  await answer('The API key for', acceptedKey);
  await editor.toast('now uses team-model').waitFor();
  await check();
  await editor.panel.getByText(/team-model, beliefs from token/).waitFor({ state: 'attached' });
});

test('the key does not follow a changed address, and can be forgotten', async () => {
  const moveTo = (baseUrl: string) =>
    editor.evaluate(
      (api, url) => api.workspace.getConfiguration('maieutic.model').update('baseUrl', url, true),
      baseUrl,
    );
  await moveTo(hostile!.baseUrl);
  await editor.command('Maieutic: Diagnose Model');
  await eventually('the probe', () => hostile!.posts.length);
  assert.ok(!JSON.stringify([hostile!.posts, hostile!.gets]).includes(acceptedKey));
  await editor.page.getByText('Language model: team-model').waitFor();
  await editor.screenshot('diagnosis');

  await moveTo(locked!.baseUrl);
  await editor.command('Maieutic: Forget API Keys');
  await editor.toast('no longer holds').waitFor();
  await check();
  await editor.panel.getByText('needs an API key').first().waitFor();
});

test('a local server that needs a key is listed, and a key without credit can be replaced', async () => {
  await editor.command('Maieutic: Choose Model');
  await row(new URL(unlisted!.baseUrl).host).filter({ hasText: 'needs an API key' }).click();
  await answer('The API key for', 'sk-without-credit');
  await row('hidden-model').click();
  await editor.toast('no quota left').waitFor();
  await answer('Enter another', 'sk-with-credit');
  await editor.toast('now uses hidden-model').waitFor();
});

test('a model with no profile can be calibrated, after its cost is stated, and Cancel stops that', async () => {
  unlisted!.posts.length = 0;
  await editor.toast('now uses hidden-model').getByRole('button', { name: 'Calibrate…' }).click();
  const dialog = editor.page.locator('.monaco-dialog-box').filter({ hasText: 'Calibrate hidden-model?' });
  await dialog.getByText(/\d+ claims, in about [\d,]+ requests .* tokens.* bills them/).waitFor();
  await editor.screenshot('calibrate-question');
  assert.equal(unlisted!.posts.length, 0);
  await dialog.getByRole('button', { name: 'Calibrate' }).click();
  const progress = editor.toast('Calibrating the model').filter({ hasText: /\d+ of \d+ claims/ });
  await progress.getByRole('button', { name: 'Cancel' }).click();
  await editor.page.locator('.statusbar').getByText('hidden-model').waitFor();
  assert.ok(unlisted!.posts.length > 0);
});
