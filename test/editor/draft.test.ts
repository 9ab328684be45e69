// The annotated draft, and results that follow the text. Files are opened from the Explorer, as the API would keep them open.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { whaleBelief, whaleReply } from '../fakes.js';
import { startStandIn, whaleService, type StandIn } from '../services/stand-in.js';
import { checkClaim, drawnSigns, expectSigns } from './harness/checks.js';
import { eventually, startEditor, type Editor } from './harness/editor.js';
import { standInSettings } from './harness/models.js';
import { expectProblems, problemsIn } from './harness/problems.js';

const WRONG = 'The Golden Gate Bridge opened to pedestrians in 1939.';
const PASSAGE = 'The Golden Gate Bridge opened to pedestrians in 1937.';
const UNSOURCED = 'Oakland ferry owners paid for eleven brass bands.';
const DRAFT = `# The bridge

Work on the Golden Gate Bridge started in 1933. ${WRONG}

Irving Morrow picked the orange paint. ${UNSOURCED}

Sunsets are beautiful.
`;
const files = {
  'essay/.maieutic.json': JSON.stringify({ version: 1, sources: ['notes.txt'] }),
  'essay/notes.txt': `Construction of the Golden Gate Bridge began in 1933.\n\n${PASSAGE}\n\nThe architect Irving Morrow chose the orange paint.\n`,
  'essay/draft.md': DRAFT,
  'tool/.maieutic.json': JSON.stringify({ version: 1, exclude: ['tower.md', 'long.md'] }),
  'tool/guide.md':
    '# Guide\n\n`retries` defaults to `5`.\n\n`timeout` defaults to `9`.\n\nSee [the parser](src/parser.js).\n\nThe upload limit is 10 MB.\n',
  'tool/questions.md': '# Questions\n\nThe upload limit is 25 MB.\n',
  'tool/src/client.js': 'export function connect({\n  retries = 3,\n  timeout = 30,\n} = {}) {}\n',
  'tool/tower.md': 'The Eiffel Tower is made of iron. It stands in Paris.\n',
  'tool/long.md': Array.from({ length: 60 }, (_, index) => `Whale ${index} is a fish.`).join('\n\n'),
};

let editor: Editor;
let service: StandIn;
let isAnswering = true;

before(async () => {
  const belief = (statement) => (/Whale|Paris/.test(statement) ? whaleBelief(statement) : 0.5);
  const reply = (instruction, input) =>
    input.includes('Who or what') ? 'the Eiffel Tower' : whaleReply(instruction, input);
  service = await startStandIn((request) => (isAnswering ? whaleService(request, belief, reply) : undefined));
  const settings = { ...standInSettings(service), 'workbench.colorTheme': 'Default Light Modern' };
  editor = await startEditor({ files, roots: ['essay', 'tool'], settings });
});
afterEach(async () => {
  await run('notifications.clearAll');
  await run('workbench.action.files.saveFiles');
});
after(async () => {
  await editor?.close();
  await service.close();
});

const run = (command: string) =>
  editor.evaluate(async (api, command) => void (await api.commands.executeCommand(command)), command);
const configure = (name: string, value: unknown) =>
  editor.evaluate(
    (api, [name, value]) => api.workspace.getConfiguration().update(name, value, true),
    [name, value],
  );
const press = async (...keys: string[]) => {
  for (const key of keys) await editor.page.keyboard.press(key);
};
const activeText = () => editor.evaluate((api) => api.window.activeTextEditor?.document.getText());
const row = (name: string | RegExp) => editor.page.getByRole('treeitem', { name }).first();
const hover = () => editor.page.locator('.monaco-hover:visible').filter({ hasText: 'Verify by hand' });
const onDisk = (path: string) => join(editor.folder, path);

async function openFromExplorer(name: string) {
  await run('workbench.view.explorer');
  await editor.page.locator('.explorer-folders-view').getByRole('treeitem', { name }).dblclick();
  await eventually(name, () =>
    editor.evaluate((api, name) => api.window.activeTextEditor?.document.uri.path.endsWith(name), name),
  );
}

async function putCursorBefore(text: string) {
  await editor.evaluate(async (api, text) => {
    const { document } = api.window.visibleTextEditors.find(({ viewColumn }) => viewColumn === 1)!;
    const at = document.positionAt(document.getText().indexOf(text));
    await api.window.showTextDocument(document, { viewColumn: 1, selection: new api.Range(at, at) });
  }, text);
}

const expectSign = (sign: string, count: number) =>
  eventually(
    `${count} of ${sign}`,
    async () => (await drawnSigns(editor)).filter((one) => one === sign).length === count,
  );

test('a review marks each claim and only the wrong word, and the hover cites the passage', async () => {
  await openFromExplorer('draft.md');
  await editor.command('Maieutic: Review Document');
  await editor
    .toast('2 of 5 claims confirmed')
    .getByRole('button', { name: 'Show Claims' })
    .click({ timeout: 150_000 });
  await expectSigns(editor, '✓', '✗', '✓', '○', '∅');
  await expectProblems(editor, 'draft.md', 'refuted: 1939', `unsupported: ${UNSOURCED}`);
  const messages = await editor.evaluate((api) =>
    api.languages.getDiagnostics().flatMap(([, all]) => all.map(({ message }) => message)),
  );
  assert.ok(messages.includes(`Contradicted. The source says: “${PASSAGE}”`), `${messages}`);
  await editor.page.getByText(/▰+▱+\s2\sof\s5\sclaims\sconfirmed/).waitFor();
  await row(/^Confirmed: Irving/).waitFor();
  const listed = await editor.page
    .locator('[aria-level="2"][role]')
    .evaluateAll((rows) => rows.map((row) => row.ariaLabel));
  assert.match(
    `${listed}`,
    /^Contradicted: [^,]*1939.*Not in the sources: Oakland.*Not checked: Sunsets.*Confirmed/,
  );
  await editor.screenshot('draft-light');

  await putCursorBefore('# The');
  await editor.command('Maieutic: Go to Next Doubtful Claim');
  await hover().locator('blockquote', { hasText: PASSAGE }).waitFor();
  await editor.screenshot('draft-hover-light');
  await configure('workbench.colorTheme', 'Default Dark Modern');
  await editor.page.locator('.monaco-workbench.vs-dark').waitFor();
  await row(/^Not in the sources: /).click();
  await hover().getByText('No support for').waitFor();
  await editor.screenshot('draft-hover-dark');
  await run('maieutic.previousDoubt');
  await hover().getByText('notes.txt:3').click();
  await eventually('the passage to be selected', () =>
    editor.evaluate(
      ({ window: { activeTextEditor: shown } }, passage) =>
        shown?.document.getText(shown.selection) === passage,
      PASSAGE,
    ),
  );
  await run('workbench.action.closeActiveEditor');
});

test('a tick with a note holds until its text changes, and the report for a co-author has both', async () => {
  const note = editor.page.getByPlaceholder('How do you know?');
  // The view is still following the editor that was just closed, and a click on a row that it replaces is lost.
  await eventually('the question', async () => {
    await editor.page.locator('.monaco-list-row', { hasText: UNSOURCED }).locator('.monaco-checkbox').click();
    return note.waitFor({ timeout: 5000 }).then(
      () => true,
      () => false,
    );
  });
  await note.fill('Asked the harbour museum.');
  await press('Enter');
  await expectSign('✓ by hand', 1);
  await expectProblems(editor, 'draft.md', 'refuted: 1939');
  await editor.page.getByText(/3\sof\s5\sclaims\sconfirmed.\(1.by.hand/).waitFor();
  await editor.screenshot('draft-dark');
  await putCursorBefore('eleven');
  await press('x');
  await expectSign('✓ by hand', 0);
  await press('Control+Z');
  await expectSign('✓ by hand', 1);

  const report = onDisk('essay/draft.review.html');
  await editor.command('Maieutic: Export Review...');
  const dialog = editor.page.locator('.quick-input-widget');
  await dialog.getByText('HTML', { exact: true }).click();
  await eventually(
    'the dialog',
    async () => (await dialog.locator('input[type=text]').inputValue()) === report,
  );
  await dialog.getByRole('button', { name: 'OK' }).click();
  const html = await eventually('the report', () => existsSync(report) && readFileSync(report, 'utf8'));
  assert.deepEqual(
    [PASSAGE, 'Asked the harbour museum.', editor.folder].map((text) => `${html}`.includes(text)),
    [true, true, false],
  );
});

test('a double click on Apply edits once, and Undo restores the text and its mark', async () => {
  await row(/^Contradicted: /).click();
  await hover().getByText('Show the reasoning').click();
  await editor.panel.getByRole('button', { name: 'Apply', exact: true }).dblclick();
  await expectProblems(editor, 'draft.md');
  await eventually('the corrected text', async () => (await activeText()) === DRAFT.replace('1939', '1937'));
  await press('Control+Z');
  await expectProblems(editor, 'draft.md', 'refuted: 1939');
  assert.equal(await activeText(), DRAFT);
});

test('marks stay through a new sentence before them, other line ends and a change on disk', async () => {
  await putCursorBefore(WRONG);
  await run('workbench.action.closeEditorsInOtherGroups');
  await editor.page.keyboard.type('Fog is common. ');
  await run('maieutic.claims.focus');
  await row('Not checked: Fog is common.').waitFor();
  await expectSigns(editor, '✓', '✗', '✓', '✓ by hand', '∅');
  await run('workbench.action.files.saveFiles');
  await eventually('the save', () => readFileSync(onDisk('essay/draft.md'), 'utf8').includes('Fog'));
  writeFileSync(onDisk('essay/draft.md'), DRAFT.replace('Sunsets', 'Dawns').replaceAll('\n', '\r\n\r\n'));
  await expectSigns(editor, '✓', '✗', '✓', '✓ by hand');
  await expectProblems(editor, 'draft.md', 'refuted: 1939');
});

test('findings outlast a fix, closing and a pull, and follow the code that they rest on', async () => {
  await configure('maieutic.method', 'direct');
  await run('workbench.action.closeAllEditors');
  for (const name of ['guide.md', 'questions.md']) {
    await openFromExplorer(name);
    await run('maieutic.reviewDocument');
  }
  const contradiction = 'contradiction: The upload limit is 25 MB.';
  await expectProblems(editor, 'questions.md', contradiction);
  await openFromExplorer('guide.md');
  await expectProblems(editor, 'guide.md', 'refuted: 5', 'refuted: 9', 'stale-reference: src/parser.js');
  await putCursorBefore('5');
  await run('editor.action.autoFix');
  await expectProblems(editor, 'guide.md', 'refuted: 9', 'stale-reference: src/parser.js');
  await run('workbench.action.files.save');
  await run('workbench.action.closeAllEditors');
  const guide = onDisk('tool/guide.md');
  writeFileSync(guide, readFileSync(guide, 'utf8').replace('# Guide', '# Guide\n\nWhy?'));
  await expectProblems(editor, 'guide.md', 'refuted: 9', 'stale-reference: src/parser.js');
  await expectProblems(editor, 'questions.md', contradiction);

  writeFileSync(onDisk('tool/src/parser.js'), 'export {};\n');
  await expectProblems(editor, 'guide.md', 'refuted: 9');
  const client = files['tool/src/client.js'];
  writeFileSync(onDisk('tool/src/client.js'), client.replace('timeout', '// timeout'));
  const isFound = async () => (await problemsIn(editor, 'guide.md')).includes('refuted: 9');
  await eventually('the finding to go', async () => !(await isFound()));
  writeFileSync(onDisk('tool/src/client.js'), client);
  await eventually('the finding to return', isFound);
  renameSync(onDisk('tool/src'), onDisk('tool/lib'));
  await eventually('the new place to be cited', async () => {
    const said = await editor.evaluate(
      (api) => `${api.languages.getDiagnostics().flatMap(([, all]) => all.map(({ message }) => message))}`,
    );
    return said.includes('lib/client.js:3') && !said.includes('src/client.js');
  });
});

test('a check goes with the subject that it borrowed, and its entry leads to its edited text', async () => {
  await openFromExplorer('tower.md');
  await putCursorBefore('stands');
  assert.equal((await checkClaim(editor))?.claim, 'The Eiffel Tower stands in Paris.');
  await expectSigns(editor, '~');
  await putCursorBefore('Eiffel');
  await editor.page.keyboard.type('mock ');
  await expectSigns(editor);
  await run('workbench.action.files.revert');
  await expectSigns(editor, '~');
  await putCursorBefore('.\n');
  await editor.page.keyboard.type(', Texas');
  await expectSigns(editor);
  await run('maieutic.history.focus');
  await row(/stands in Paris.*since changed/).click();
  await eventually('the edited sentence', () =>
    editor.evaluate(({ window: { visibleTextEditors } }) =>
      visibleTextEditors.some(
        ({ document, selection }) => document.getText(selection) === 'It stands in Paris, Texas.',
      ),
    ),
  );
});

test('a mark stays when its untitled text is saved', async () => {
  await run('workbench.action.closeAllEditors');
  await run('workbench.action.files.newUntitledFile');
  await eventually('the untitled text', async () => (await activeText()) === '');
  await editor.page.keyboard.type('Tulips look gorgeous.');
  await eventually('the typed text', async () => (await activeText()) === 'Tulips look gorgeous.');
  await putCursorBefore('look');
  assert.ok(await checkClaim(editor));
  await expectSigns(editor, '∅');
  await putCursorBefore('Tulips');
  await press('Control+S');
  const dialog = editor.page.locator('.quick-input-widget');
  await dialog.getByText('guide.md', { exact: true }).waitFor();
  await eventually('the offered name', async () =>
    (await dialog.locator('input[type=text]').inputValue()).includes('Tulips'),
  );
  await dialog.getByRole('button', { name: 'OK', exact: true }).click();
  await dialog.waitFor({ state: 'hidden' });
  await run('maieutic.history.focus');
  // The editor names the file after its first line.
  await row(/Tulips look gorgeous[.\w]*:1 /).waitFor();
  await editor.page.getByRole('tab', { name: /Untitled-1/ }).waitFor({ state: 'detached' });
  await expectSigns(editor, '∅');
});

test('the text on the screen is checked first', async () => {
  await run('workbench.action.closeAllEditors');
  await openFromExplorer('long.md');
  await putCursorBefore('Whale 59');
  await editor.page.locator('.view-line', { hasText: /Whale.59/ }).waitFor();
  const asked = service.posts.length;
  isAnswering = false;
  await editor.evaluate((api) => void api.commands.executeCommand('maieutic.reviewDocument'));
  await eventually('a request', () => service.posts.length > asked);
  await run('maieutic.cancel');
  assert.match(service.posts[asked].body.messages.at(-1).content, /Whale [3-5]\d/);
});
