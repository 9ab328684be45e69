import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import type { CodeAction } from 'vscode';
import { failure, startStandIn, whaleService, type Handler, type StandIn } from '../services/stand-in.js';
import { replaceText, showHover } from './harness/checks.js';
import { eventually, startEditor, type Editor } from './harness/editor.js';
import { standInSettings } from './harness/models.js';
import { expectProblems, problemsIn } from './harness/problems.js';

const cell = (source: string) => ({ cell_type: 'markdown', source, metadata: {} });
const files = {
  '.maieutic.json': JSON.stringify({ version: 1, include: ['docs', 'notes.md'] }),
  'notes.md': '# Notes\r\n\r\nWhales are **fish**. Bats are mammals.\r\n\r\nDid you know that?\r\n',
  'docs/a.md': '# Guide\n\nThe upload limit is 10 MB.\n',
  'docs/b.md': '# Questions\n\nThe upload limit is 25 MB.\n',
  'docs/plan.rtf': '{}',
  'docs/options.md': '# Options\n\n## `retries`\n\nDefaults to `5`.\n',
  'client.js': 'export function connect({ retries = 3 } = {}) {\n  return retries;\n}\n',
  'fixes.md': 'Orcas are fish.\n\nBelugas are fish.\n',
  'slow.md': 'Narwhals are fish.\n\nPorpoises are fish.\n',
  'closed.md': 'Dugongs are fish.\n',
  'broken.md': 'Walruses are fish. Otters are fish.\n',
  'large.md': Array.from({ length: 30 }, (_, index) => `Whale ${index} is a mammal.`).join('\n\n'),
  'cells.ipynb': JSON.stringify({
    nbformat: 4,
    nbformat_minor: 2,
    metadata: {},
    cells: [cell('# Sea'), cell('Seals are *fish*.')],
  }),
};

let editor: Editor;
let service: StandIn;
let answer: Handler = (request) => whaleService(request);

before(async () => {
  service = await startStandIn((request, response) => answer(request, response));
  const settings = standInSettings(service);
  editor = await startEditor({ files, settings, workspaceSettings: { 'maieutic.review.onSave': true } });
  // One request a claim, so that requests can be counted.
  await editor.evaluate((api) => api.workspace.getConfiguration('maieutic').update('method', 'direct', true));
});
afterEach(async () => {
  answer = (request) => whaleService(request);
  await run('notifications.clearAll');
});
after(async () => {
  await editor?.close();
  await service.close();
});

const run = (command: string) =>
  editor.evaluate(async (api, command) => void (await api.commands.executeCommand(command)), command);

const quickFixes = () =>
  editor.evaluate(async (api) => {
    const { document, selection } = api.window.activeTextEditor!;
    const actions = await api.commands.executeCommand<CodeAction[]>(
      'vscode.executeCodeActionProvider',
      document.uri,
      selection,
      'quickfix',
    );
    return actions.map(({ title }) => title);
  });

async function chooseFix(title: string) {
  await run('editor.action.quickFix');
  const entry = editor.page.locator('.action-widget .monaco-list-row').filter({ hasText: title });
  await entry.waitFor();
  await editor.screenshot(`review-fix-${title.split(' ')[0]}`);
  while (!(await entry.getAttribute('class'))?.includes('focused'))
    await editor.page.keyboard.press('ArrowDown');
  await editor.page.keyboard.press('Enter');
}

const activeText = () => editor.evaluate((api) => api.window.activeTextEditor!.document.getText());

/** Starts a review, and holds back the model's answers until the returned function is called. */
async function startHeldReview(): Promise<() => Promise<void>> {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  answer = async (request) => (await released, whaleService(request));
  const asked = service.posts.length;
  const review = run('maieutic.reviewDocument');
  await eventually('a request', () => service.posts.length > asked);
  return () => (release(), review);
}

test('Review Document lists a refuted sentence, sums up, and leads to the reasoning', async () => {
  await editor.open('notes.md', 'are **fi');
  await editor.command('Maieutic: Review Document');
  await editor
    .toast('1 finding. 0 of 2 claims confirmed. 1 believed by the model alone, 1 contradicted.')
    .waitFor();
  await expectProblems(editor, 'notes.md', 'refuted: Whales are **fish**.');
  await editor.page.getByRole('button', { name: 'Show Problems' }).click();
  await editor.open('notes.md', 'ar');
  const hover = await showHover(editor);
  await editor.screenshot('review-hover');
  await hover.getByText('Show the reasoning').click();
  await editor.panel.getByRole('heading', { level: 1, name: 'Refuted' }).waitFor();
});

test('a finding follows edits around it and goes with its text; saving checks only what changed', async () => {
  await replaceText(editor, 'notes.md', '# Notes', '# Notes\r\n\r\n## Sea');
  await expectProblems(editor, 'notes.md', 'refuted: Whales are **fish**.');
  await replaceText(editor, 'notes.md', '**fish**', 'big fish');
  await expectProblems(editor, 'notes.md');
  const asked = service.posts.length;
  await run('workbench.action.files.saveAll');
  await expectProblems(editor, 'notes.md', 'refuted: Whales are big fish.');
  assert.deepEqual(
    service.posts.slice(asked).map(({ body }) => /big fish/.test(body.messages.at(-1).content)),
    [true],
  );
});

test('findings can be dismissed for the project, or ignored by a comment', async () => {
  await editor.open('fixes.md', 'Orcas');
  await run('maieutic.reviewDocument');
  assert.deepEqual(await quickFixes(), [
    'Show the reasoning',
    'Dismiss this finding',
    'Add an ignore comment',
  ]);
  await chooseFix('Dismiss');
  await expectProblems(editor, 'fixes.md', 'refuted: Belugas are fish.');
  assert.match(readFileSync(join(editor.folder, '.maieutic.json'), 'utf8'), /"refuted:\w{16}"/);
  await editor.open('fixes.md', 'Belugas');
  await chooseFix('Add an ignore comment');
  await expectProblems(editor, 'fixes.md');
  assert.match(await activeText(), /Belugas are fish\.<!-- maieutic-ignore -->/);
  await run('maieutic.reviewDocument');
  await expectProblems(editor, 'fixes.md');
});

test('a result that arrives after its sentence was edited is not shown', async () => {
  await editor.open('slow.md');
  const finish = await startHeldReview();
  await replaceText(editor, 'slow.md', 'Narwhals are fish', 'Narwhals are surely mammals');
  await finish();
  await expectProblems(editor, 'slow.md', 'refuted: Porpoises are fish.');
});

test('closing a file cancels its review', async () => {
  await editor.open('closed.md');
  const finish = await startHeldReview();
  await run('workbench.action.closeActiveEditor');
  await editor.toast('Reviewing document').waitFor({ state: 'hidden' });
  await finish();
  await expectProblems(editor, 'closed.md');
});

test('a failure stays in the Problems panel', async () => {
  answer = () => failure(401, { message: 'No entry.' });
  await editor.open('broken.md');
  await editor.waitOutToastLimit();
  await run('maieutic.reviewDocument');
  await editor.toast('0 skipped, 2 failed').waitFor();
  assert.match(
    `${await problemsIn(editor, 'broken.md')}`,
    /^not-checked: 2 sentences could not be checked\. \w/,
  );
  await editor.screenshot('review-failed');
});

test('Review Workspace finds a contradiction across files, which goes when either side is edited', async () => {
  await editor.command('Maieutic: Review Workspace');
  await editor.toast(/findings.*claims confirmed/).waitFor();
  await expectProblems(editor, 'b.md', 'contradiction: The upload limit is 25 MB.');
  const unread = await editor.evaluate((api) =>
    api.languages
      .getDiagnostics()
      .flatMap(([uri, all]) => (uri.path.endsWith('plan.rtf') ? all.map(({ message }) => message) : [])),
  );
  assert.match(`${unread}`, /\.rtf are not reviewed/);
  await editor.open('docs/b.md', 'upload');
  await editor.screenshot('review-workspace');
  await editor.open('docs/a.md');
  await replaceText(editor, 'a.md', '10 MB', '20 MB');
  await expectProblems(editor, 'b.md');
  await editor.evaluate((api) => api.window.activeTextEditor!.document.save());
  await expectProblems(editor, 'a.md', 'contradiction: The upload limit is 20 MB.');
});

test('editing cited code checks the sentence again, and the fix writes the value of the code', async () => {
  assert.match(`${await problemsIn(editor, 'options.md')}`, /^refuted: /);
  await editor.open('client.js');
  await replaceText(editor, 'client.js', 'retries = 3', 'retries = 4');
  await editor.open('docs/options.md', '5');
  await eventually('the new value', async () => (await quickFixes()).includes('Apply the correction: “4”'));
  await chooseFix('Apply the correction');
  await expectProblems(editor, 'options.md');
  assert.match(await activeText(), /Defaults to `4`\./);
});

test('a notebook is reviewed cell by cell', async () => {
  await editor.evaluate(
    async (api, file) => {
      await api.window.showNotebookDocument(await api.workspace.openNotebookDocument(api.Uri.file(file)));
    },
    join(editor.folder, 'cells.ipynb'),
  );
  await run('maieutic.reviewDocument');
  await expectProblems(editor, 'cells.ipynb', 'refuted: Seals are *fish*.');
});

test('a large review on a hosted model shows its size first, and sends nothing unless agreed', async () => {
  await editor.evaluate((api) =>
    api.workspace.getConfiguration('maieutic').update('model.name', 'stand-in:cloud', true),
  );
  await editor.open('large.md');
  const asked = service.posts.length;
  const review = run('maieutic.reviewDocument');
  const dialog = editor.page.locator('.monaco-dialog-box').filter({ hasText: 'Send 30 claims from 1 file' });
  await dialog.waitFor();
  await editor.screenshot('review-cost');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await review;
  assert.equal(service.posts.length, asked);
});

test('Clear Review Findings empties the Problems panel', async () => {
  await editor.command('Maieutic: Clear Review Findings');
  await expectProblems(editor, '');
});
