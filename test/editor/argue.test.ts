import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { readFacts } from '../../src/workspace/facts/read.js';
import { parseReport } from '../../src/reasoning/report/schema.js';
import { bareReport } from '../presentation/reports.js';
import { startStandIn, whaleService, type StandIn } from '../services/stand-in.js';
import { checkClaim, expectSigns, markedTexts, replaceText, showHover } from './harness/checks.js';
import { eventually, startEditor, type Editor } from './harness/editor.js';
import { standInSettings } from './harness/models.js';

const files = {
  // Otherwise the drafts would count as evidence for each other.
  '.gitignore': '*.md\n',
  'notes.md': 'Top.\n\nWhales are fish.\n',
  'other.md': 'An opening.\n\nWhales are **big** fish.\n',
  'broken.json': '{"version": 1, "claim": ',
};

let editor: Editor;
let service: StandIn;
before(async () => {
  service = await startStandIn((request) => whaleService(request));
  editor = await startEditor({ files, settings: standInSettings(service) });
  await editor.open('notes.md', 'Whales are fish.');
  await checkClaim(editor);
});
after(async () => {
  await editor?.close();
  await service.close();
});

const button = (name: string) => editor.panel.getByRole('button', { name, exact: true }).first();
const heading = (name: string | RegExp) => editor.panel.getByRole('heading', { level: 1, name });
const statements = () => editor.panel.getByRole('treeitem');
const historyRow = (name: RegExp) => editor.page.getByRole('treeitem', { name });
const execute = (command: string) => editor.evaluate((api, id) => api.commands.executeCommand(id), command);
const textOf = (name: string) =>
  editor.evaluate(
    (api, name) => api.workspace.textDocuments.find(({ uri }) => uri.path.endsWith(name))?.getText(),
    name,
  );

/** How far one statement moves a verdict is a matter of calibration, which these tests leave alone. */
const pinnedSign = async () => `${(await heading('Supported').count()) ? '✓' : '?'} by your pins`;

function historyFiles(): string[] {
  const storage = join(dirname(editor.folder), 'data/User/workspaceStorage');
  const names = readdirSync(storage, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => /history\/.*\.json$/.test(name)).map((name) => join(storage, name));
}

test('digging deeper adds statements, and Undo takes them back', async () => {
  await heading('Refuted').waitFor();
  const before = await statements().count();
  await statements().filter({ hasText: 'Whales are mammals.' }).first().click();
  await button('Dig deeper').click();
  await eventually('more statements', async () => (await statements().count()) > before);
  await button('Undo').click();
  await eventually('the statements to go', async () => (await statements().count()) === before);
  await button('Close (Escape)').click();
});

test('a verdict that rests on an added statement says so in the panel, the mark, the hover and the history', async () => {
  const requests = service.posts.length;
  await editor.panel.getByLabel('A statement of your own').fill('Whales are a kind of fish.');
  await button('Add').click();
  await heading('by your pins').waitFor();
  assert.equal(service.posts.length, requests);
  await expectSigns(editor, await pinnedSign());
  await execute('maieutic.history.focus');
  await historyRow(/Whales are fish\. \w+ \(by your pins\)/).waitFor();
  await editor.open('notes.md', 'are');
  assert.match(await (await showHover(editor)).innerText(), /\w+ \(by your pins\)/);
  await editor.screenshot('pinned');
  await editor.page.keyboard.press('Escape');
});

test('Check Again keeps an added statement', async () => {
  const requests = service.posts.length;
  await button('Check again').click();
  await eventually('the new check', () => service.posts.length > requests);
  await heading('by your pins').waitFor();
  await statements().filter({ hasText: 'Whales are a kind of fish.' }).click();
});

test('a pin is kept as a known fact, which the next check and the terminal use', async () => {
  await button('Keep as a known fact').click();
  await button('Kept as a known fact').waitFor();
  const facts = await readFacts(editor.folder);
  assert.deepEqual(
    facts.map(({ text, value }) => [text, value]),
    [['Whales are a kind of fish.', true]],
  );

  await editor.open('notes.md', 'Whales are fish.');
  const report = await checkClaim(editor);
  assert.equal(report?.basis, 'pins');
  await heading('by a known fact').waitFor();
  await editor.panel
    .getByRole('button', { name: /facts\.json:\d/ })
    .first()
    .click();
  await eventually('the fact to be selected in its file', () =>
    editor.evaluate(
      ({ window: { activeTextEditor: shown } }) =>
        shown?.document.getText(shown.selection) === 'Whales are a kind of fish.',
    ),
  );
});

test('a report is copied, saved in each format and opened again', async () => {
  await button('Copy as Markdown').click();
  await eventually('the clipboard', async () =>
    /\w+ \(by a known fact\)/.test(await editor.evaluate((api) => api.env.clipboard.readText())),
  );
  await button('Save as…').click();
  for (const [format, opening] of [
    ['HTML', /^<!doctype html>/i],
    ['SVG', /<svg /],
    ['JSON', /^\{/],
  ] as const) {
    const file = join(editor.folder, `whales-are-fish.${format.toLowerCase()}`);
    await button(format).click();
    const dialog = editor.page.locator('.quick-input-widget');
    await eventually(
      'the dialog',
      async () => (await dialog.locator('input[type=text]').inputValue()) === file,
    );
    await dialog.getByRole('button', { name: 'OK' }).click();
    assert.match(
      (await eventually(file, () => existsSync(file) && readFileSync(file, 'utf8'))) as string,
      opening,
    );
  }

  const saved = join(editor.folder, 'whales-are-fish.json');
  writeFileSync(
    saved,
    `\ufeff${JSON.stringify({ ...parseReport(readFileSync(saved, 'utf8')), claim: 'A saved claim.' })}`,
  );
  const open = (file: string) =>
    editor.evaluate(
      (api, file) => api.commands.executeCommand('maieutic.openReport', api.Uri.file(file)),
      file,
    );
  await open(saved);
  await editor.panel.locator('blockquote', { hasText: 'A saved claim.' }).waitFor();
  await editor.waitOutToastLimit();
  await open(join(editor.folder, 'broken.json'));
  await editor.toast('not a Maieutic report').waitFor();
  await execute('notifications.clearAll');
});

test('a brief report grows into a tree', async () => {
  const file = join(editor.folder, 'brief.json');
  writeFileSync(file, JSON.stringify(bareReport('Belugas are fish.', 0.9, { brief: true })));
  await editor.evaluate(
    (api, file) => api.commands.executeCommand('maieutic.openReport', api.Uri.file(file)),
    file,
  );
  await button('Ask the model for reasons').click();
  await statements().filter({ hasText: 'Whales are mammals.' }).first().waitFor();
  assert.equal(await editor.panel.getByText('not asked for reasons').count(), 0);
});

test('history and pins survive a reload, a damaged entry and an edit made elsewhere', async () => {
  writeFileSync(join(editor.folder, '.maieutic/facts.json'), '{"version": 1, "facts": []}');
  await editor.open('other.md', 'Whales are **big** fish.');
  await checkClaim(editor);
  const entry = await eventually('the entry', () =>
    historyFiles().find((file) => readFileSync(file, 'utf8').includes('other.md')),
  );
  const check = JSON.parse(readFileSync(entry, 'utf8'));
  writeFileSync(
    entry,
    // Release 0.1 stored no basis.
    JSON.stringify({
      ...check,
      place: { ...check.place, basis: undefined },
      report: { ...check.report, correction: 'Whales are big mammals.' },
    }),
  );
  writeFileSync(join(dirname(entry), 'damaged.json'), '{"version": 1, "id"');
  await execute('workbench.action.closeAllEditors');
  writeFileSync(join(editor.folder, 'notes.md'), 'A new and\nlonger top.\n\nWhales are fish.\n');

  await editor.reload();
  await execute('maieutic.history.focus');
  await historyRow(/Whales are fish\. \w+ \(by your pins\)/)
    .first()
    .click();
  await heading('by your pins').waitFor();
  // The latest check of this text rested on the known fact, which is gone.
  await expectSigns(editor);
  const selected = await editor.evaluate(({ window: { activeTextEditor: shown } }) => [
    shown?.selection.start.line,
    shown?.document.getText(shown.selection),
  ]);
  assert.deepEqual(selected, [3, 'Whales are fish.']);
  await editor.screenshot('history');
});

test('a correction changes only the wrong word, and is offered only while the text is unchanged', async () => {
  await historyRow(/Whales are big fish\./).click();
  // Its mark has survived the reload.
  await expectSigns(editor, '✗');
  await button('Apply').click();
  await button('Apply').waitFor({ state: 'detached' });
  assert.equal(await textOf('other.md'), 'An opening.\n\nWhales are **big** mammals.\n');
  assert.deepEqual(await markedTexts(editor, 'other.md'), []);

  await replaceText(editor, 'other.md', 'big', 'small');
  await editor.panel.getByRole('button', { name: 'other.md:3, since changed' }).click();
  await eventually('the edited sentence to be selected', () =>
    editor.evaluate(
      ({ window: { activeTextEditor: shown } }) =>
        shown?.document.getText(shown.selection) === 'Whales are **small** mammals.',
    ),
  );
});
