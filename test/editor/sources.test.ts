import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pdfWith } from '../evidence/pdf.js';
import { eventually, startEditor, type Editor } from './harness/editor.js';
import { SMALL_MODEL_SETTINGS } from './harness/models.js';

const FACT = 'The harbour bridge opened to traffic in 1932.';
const files = {
  'draft.md': 'The harbour bridge was painted by Dutch sailors.\n',
  'thesis.tex': '\\input{chapters/one}\n',
  'chapters/one.tex': 'The harbour bridge was sold to Danish farmers.\n',
  '.maieutic.json': '{ "version": 1, "rules": { "refuted": "off" } }\n',
  'reading/bridge.pdf': pdfWith('Owls hunt at night.', `It rained. ${FACT} Crowds came.`),
  'reading/scan.pdf': pdfWith(''),
};

let editor: Editor;
before(async () => void (editor = await startEditor({ files, settings: SMALL_MODEL_SETTINGS })));
after(() => editor?.close());

test('a folder becomes a source, and a warning leads to the marked passage of its PDF', async () => {
  await editor.page.getByRole('treeitem', { name: 'reading' }).click({ button: 'right' });
  await editor.page.getByRole('menuitem', { name: 'Use as Source' }).hover();
  await editor.page.keyboard.press('Enter');
  await editor.page.getByText('PDF, 2 pages').waitFor();
  await editor.page.getByText(/the PDF has no text/).waitFor();
  assert.deepEqual(JSON.parse(readFileSync(join(editor.folder, '.maieutic.json'), 'utf8')).sources, [
    'reading',
  ]);

  await editor.open('draft.md');
  await editor.command('Maieutic: Review Document');
  const shownText = () =>
    editor.evaluate(async (api) => {
      const warning = api.languages
        .getDiagnostics()
        .flatMap(([, all]) => all)
        .find(({ code }) => code === 'unsupported');
      const uri = warning?.relatedInformation?.[0]?.location.uri;
      return uri && (await api.window.showTextDocument(uri, { viewColumn: 2 })).document.getText();
    });
  await eventually('the warning', async () => !!(await shownText()));
  assert.equal(await shownText(), `[Page 2]\n\nIt rained. ${FACT} Crowds came.`);
  await editor.page.locator('.view-overlays [class*="TextEditorDecorationType"]').first().waitFor();
  await editor.evaluate(
    async (api) => void (await api.commands.executeCommand('workbench.actions.view.problems')),
  );
  await editor.page
    .getByText(/No support for/)
    .first()
    .waitFor();
  await editor.screenshot('sources');
});

test('a thesis is reviewed from its main file', async () => {
  await editor.open('thesis.tex');
  await editor.command('Maieutic: Review Document');
  await eventually('the warning in the chapter', () =>
    editor.evaluate(async (api) =>
      api.languages.getDiagnostics().some(([uri, all]) => uri.path.endsWith('one.tex') && all.length > 0),
    ),
  );
});
