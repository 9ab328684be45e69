import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { after, afterEach, before, test } from 'node:test';
import type { Hover, MarkdownString } from 'vscode';
import { whaleBelief, whaleReply } from '../fakes.js';
import { failure, startStandIn, whaleService, type Handler, type StandIn } from '../services/stand-in.js';
import { checkClaim, expectSigns, markedTexts, replaceText, showHover } from './harness/checks.js';
import { eventually, startEditor, type Editor } from './harness/editor.js';
import { standInSettings } from './harness/models.js';

const HOSTILE =
  'Whales are fish, says [a link](command:workbench.action.quit) <b>here</b> $(zap) at https://example.com.';
const cell = (cell_type: string, source: string) => ({ cell_type, source, metadata: {} });
const files = {
  // Otherwise the drafts would count as evidence for each other.
  '.gitignore': '/*.md\n!README.md\n*.txt\n*.ipynb\n',
  'notes.md':
    '# Notes\r\n\r\nWhales are [**fish**](#notes). Whales are mammals.\r\n\r\nWhales are beautiful.\r\n',
  'edits.md': 'First line.\n\nWhales are fish. Last words.\n',
  'slow.md': 'Top.\n\nWhales are fish.\n\nWhales are big fish.\n',
  'context.md': 'Blue whales live in every ocean. They are fish.\n',
  'bad.md': `?!\n\n\`\`\`js\nconst size = whale.length();\n\`\`\`\n\n${'Whales are very big and '.repeat(90)}blue.\n`,
  'README.md': '# Harbour\n\nStart it with `npm run sail`.\n\nThe harbour office has 12 desks.\n',
  'package.json': '{ "scripts": { "sail": "node ." } }',
  'docs/hours.md': '# Hours\n\nThe harbour office has 30 desks for its clerks.\n',
  'hostile.txt': HOSTILE,
  'whales.ipynb': JSON.stringify({
    nbformat: 4,
    nbformat_minor: 2,
    metadata: {},
    cells: [cell('markdown', 'Whales are *fish*.')],
  }),
};

let editor: Editor;
let service: StandIn;
let answer: Handler = (request) => whaleService(request);

before(async () => {
  service = await startStandIn((request, response) => answer(request, response));
  editor = await startEditor({ files, settings: standInSettings(service) });
});
afterEach(async () => {
  answer = (request) => whaleService(request);
  await editor.evaluate((api) => api.commands.executeCommand('notifications.clearAll'));
});
after(async () => {
  await editor?.close();
  await service.close();
});

const heading = (name: string | RegExp) => editor.panel.getByRole('heading', { level: 1, name });
const status = () => editor.page.locator('[id="maieutic.maieutic.maieutic.status"]');
const collapseSelection = () => editor.evaluate((api) => api.commands.executeCommand('cursorLeft'));

/** Holds back the model's answers until the returned function is called. */
function holdAnswers(): () => void {
  const gate = new EventEmitter();
  const opened = once(gate, 'open');
  answer = (request) => opened.then(() => whaleService(request));
  return () => gate.emit('open');
}

test('the palette checks the sentence at the cursor, without its markup', async () => {
  await editor.open('notes.md', 'are [');
  await collapseSelection();
  await editor.command('Maieutic: Check Claim');
  await heading('Refuted').waitFor();
  assert.equal(await editor.panel.locator('blockquote').innerText(), 'Whales are fish.');
  assert.deepEqual(await markedTexts(editor, 'notes.md'), ['Whales are [**fish**](#notes).']);
  assert.match(await status().innerText(), /stand-in/);
});

test('the key and the context menu check a selection, and marks differ in more than colour', async () => {
  await editor.open('notes.md', 'Whales are mammals.');
  await editor.page.keyboard.press('Control+K');
  await editor.page.keyboard.press('Y');
  await heading('Supported').waitFor();

  await editor.open('notes.md', 'Whales are beautiful.');
  await editor.page.keyboard.press('Shift+F10');
  await editor.page.getByRole('menuitem', { name: 'Check Claim' }).hover();
  await editor.page.keyboard.press('Enter');
  await heading('Unverifiable').waitFor();

  await expectSigns(editor, '✗', '~', '∅');
  const lines = await editor.page
    .locator('.view-line span[class*="TextEditorDecorationType"]')
    .evaluateAll((spans) =>
      spans
        .map((span) => getComputedStyle(span))
        .flatMap((style) => (style.textDecorationLine === 'underline' ? style.textDecorationStyle : [])),
    );
  assert.deepEqual([...new Set(lines)].sort(), ['dotted', 'solid', 'wavy']);
});

test('the hover gives the verdict and its reasons, and each leads into the panel', async () => {
  await editor.open('notes.md', 'are [');
  const hover = await showHover(editor);
  assert.match(
    await hover.innerText(),
    /Disputed by the model[^]*Whales are mammals\.[^]*Refuted: <?\d+% likely to be true/,
  );
  await editor.screenshot('hover');
  await hover.getByRole('listitem').filter({ hasText: 'Whales are mammals.' }).locator('a').first().click();
  await heading('Refuted').waitFor();
  await editor.panel.getByRole('treeitem', { selected: true, name: /Whales are mammals/ }).waitFor();
});

test('text in a hover is never a link, markup, a command or an icon', async () => {
  await editor.open('hostile.txt', HOSTILE);
  await checkClaim(editor);
  const hover = await showHover(editor);
  assert.ok((await hover.innerText()).replaceAll('\u2060', '').replaceAll('\u00a0', ' ').includes(HOSTILE));
  const targets = await hover.locator('a').evaluateAll((links) => links.map((link) => link.dataset.href));
  assert.deepEqual(
    targets.filter((target) => !target?.startsWith('command:maieutic.')),
    [],
  );
  assert.equal(await hover.locator('b, .codicon-zap').count(), 0);
});

test('a mark follows edits around it, and goes when its own text changes', async () => {
  await editor.open('edits.md', 'Whales are fish.');
  await checkClaim(editor);
  await replaceText(editor, 'edits.md', 'First line.', 'Two 🐋\n\nlines now.');
  await replaceText(editor, 'edits.md', ' Last words.', '');
  assert.deepEqual(await markedTexts(editor, 'edits.md'), ['Whales are fish.']);
  await editor.panel.getByRole('button', { name: 'edits.md:5' }).waitFor();
  await expectSigns(editor, '✗');
  await replaceText(editor, 'edits.md', 'are', 'eat');
  await expectSigns(editor);
  assert.deepEqual(await markedTexts(editor, 'edits.md'), []);
});

test('edits made while checks run move one mark and prevent the other', async () => {
  const release = holdAnswers();
  const checks: Promise<unknown>[] = [];
  for (const claim of ['Whales are fish.', 'Whales are big fish.']) {
    await editor.open('slow.md', claim);
    checks.push(checkClaim(editor));
    await editor.panel.locator('blockquote', { hasText: claim }).waitFor();
  }
  await status().getByText('Checking claim (+1)').waitFor();
  await editor.screenshot('running');
  await replaceText(editor, 'slow.md', 'Top.', 'A longer\nopening.');
  await replaceText(editor, 'slow.md', 'big', 'not');
  release();
  await Promise.all(checks);
  assert.deepEqual(await markedTexts(editor, 'slow.md'), ['Whales are fish.']);
});

test('Cancel ends a check whose model never answers, and it can be tried again', async () => {
  let open = 0;
  answer = (_, response) => void (open++, response.on('close', () => open--));
  await editor.open('slow.md', 'Whales are not fish.');
  const check = checkClaim(editor);
  await eventually('a request', () => open > 0);
  await editor.panel.getByRole('button', { name: 'Cancel' }).click();
  await heading('Cancelled').waitFor();
  assert.equal(await check, undefined);
  await eventually('the requests to be dropped', () => open === 0);

  answer = (request) => whaleService(request);
  await editor.panel.getByRole('button', { name: 'Try again' }).click();
  await heading('Supported').waitFor();
  await expectSigns(editor, '✗', '~');
});

test('Check Claim twice runs one check, which one Cancel stops', async () => {
  answer = () => undefined;
  await editor.open('slow.md', 'Whales are fish.');
  const checks = [checkClaim(editor), checkClaim(editor)];
  await editor.panel.getByText('Whales are fish.').first().waitFor();
  await status()
    .getByText(/Checking claim$/)
    .waitFor();
  await editor.panel.getByRole('button', { name: 'Cancel' }).click();
  assert.deepEqual(await Promise.all(checks), [undefined, undefined]);
});

test('a selection takes its subject from the text before it', async () => {
  answer = (request) =>
    whaleService(request, whaleBelief, (instruction, input) =>
      input.includes('Who or what') ? 'Blue whales' : whaleReply(instruction, input),
    );
  await editor.open('context.md', 'They are fish.');
  assert.equal((await checkClaim(editor))?.claim, 'Blue whales are fish.');
});

test("a claim is weighed against the workspace's own files", async () => {
  await editor.open('README.md', 'The harbour office has 12 desks.');
  const report = await checkClaim(editor);
  assert.equal(report?.basis, 'evidence');
  assert.ok(report.probability! < 0.5);
  await editor.panel.getByRole('button', { name: 'docs/hours.md:3', exact: true }).first().waitFor();
  await editor.screenshot('evidence');
});

test('after 200 checks, cancelled at random while the text is edited, no mark is wrong', async () => {
  const { reports, marks } = await editor.evaluate(async (api) => {
    // Opinions need no model, which keeps this quick.
    const content = Array.from({ length: 12 }, (_, index) => `Tulip ${index}00 looks gorgeous.\n\n`).join('');
    const document = await api.workspace.openTextDocument({ content });
    const shown = await api.window.showTextDocument(document, 1);
    let seed = 7;
    const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
    const sentence = () => document.lineAt(2 * below(12)).range;
    const checks: Thenable<unknown>[] = [];
    for (let step = 0; step < 200; step++) {
      const selected = sentence();
      shown.selection = new api.Selection(selected.start, selected.end);
      checks.push(api.commands.executeCommand('maieutic.checkClaim'));
      if (step < 170 && below(30) === 0) await api.commands.executeCommand('maieutic.cancel');
      if (below(4) > 0) continue;
      const edit = new api.WorkspaceEdit();
      edit.insert(document.uri, sentence().start.translate(0, 6), String(below(10)));
      await api.workspace.applyEdit(edit);
    }
    const reports = (await Promise.all(checks)).filter(Boolean).length;
    const marks: string[][] = [];
    for (let line = 0; line < 24; line += 2) {
      const position = new api.Position(line, 3);
      const [hover] = await api.commands.executeCommand<Hover[]>(
        'vscode.executeHoverProvider',
        document.uri,
        position,
      );
      if (hover)
        marks.push([
          document.getText(hover.range),
          /“(.*)”/.exec((hover.contents[0] as MarkdownString).value)![1]!,
        ]);
    }
    return { reports, marks };
  });
  assert.ok(reports > 0 && reports < 200, `${reports} checks ended in a report`);
  assert.ok(marks.length > 0);
  for (const [text, claim] of marks) assert.equal(text, claim);
  await status().getByText('stand-in').waitFor();
});

test('a fault of the service is an error with its cause, and marks nothing', async () => {
  answer = () => failure(401, { message: 'Incorrect API key provided.', code: 'invalid_api_key' });
  await editor.open('edits.md', 'Whales eat fish.');
  assert.equal(await checkClaim(editor), undefined);
  await heading('Not checked').waitFor();
  assert.match(await editor.panel.getByRole('alert').innerText(), /key/i);
  assert.deepEqual(await markedTexts(editor, 'edits.md'), []);
  await editor.screenshot('error');
});

test('what is no claim gets a clear message, and no request', async () => {
  const requests = service.posts.length;
  for (const [selection, message] of [
    ['?!', 'no words here'],
    ['const size = whale.length();', 'looks like code'],
    [files['bad.md'].split('\n').at(-2)!, 'the limit is 2000'],
    ['\n\n', 'no sentence at the cursor'],
  ] as const) {
    await editor.waitOutToastLimit();
    await editor.open('bad.md', selection);
    assert.equal(await checkClaim(editor), undefined);
    await editor.toast(message).waitFor();
  }
  assert.equal(service.posts.length, requests);
});

test('a notebook cell is checked and marked', async () => {
  await editor.evaluate(async (api, file) => {
    const notebook = await api.workspace.openNotebookDocument(api.Uri.file(file));
    await api.window.showNotebookDocument(notebook, { viewColumn: 1 });
    await api.commands.executeCommand('notebook.cell.edit');
  }, `${editor.folder}/whales.ipynb`);
  await eventually('the cell to have the focus', () =>
    editor.evaluate((api) => api.window.activeTextEditor?.document.uri.scheme === 'vscode-notebook-cell'),
  );
  assert.equal((await checkClaim(editor))?.claim, 'Whales are fish.');
  assert.deepEqual(await markedTexts(editor, 'whales.ipynb'), ['Whales are *fish*.']);
});
