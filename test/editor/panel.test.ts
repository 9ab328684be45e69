// What only the real workbench can show of the panel: its keys and its themes. No model is needed.
import axe from 'axe-core';
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fullReport } from '../presentation/reports.js';
import { eventually, startEditor, type Editor } from './harness/editor.js';

const THEMES = [
  'Light Modern',
  'Dark Modern',
  'Light 2026',
  'Dark 2026',
  'Default High Contrast',
  'Default High Contrast Light',
];

let editor: Editor;
before(async () => {
  editor = await startEditor({
    files: { 'notes.md': '# Storms\n', 'report.json': JSON.stringify(fullReport()) },
  });
  await editor.open('notes.md');
  await openReport(join(editor.folder, 'report.json'));
  await verdict(/^Refuted$/);
  await editor.screenshot('panel-opened');
});
after(() => editor?.close());

const button = (name: string) => editor.panel.getByRole('button', { name }).first();
const statements = () => editor.panel.getByRole('treeitem');
const verdict = (name: RegExp) => editor.panel.getByRole('heading', { level: 1, name }).waitFor();
const openReport = (file: string) =>
  editor.evaluate(
    (api, path) => api.commands.executeCommand('maieutic.openReport', api.Uri.file(path)),
    file,
  );

test('keys pin and undo in the panel, and leave the document alone', async () => {
  await editor.evaluate((api) =>
    api.window.visibleTextEditors[0]!.edit((edit) => edit.insert(new api.Position(1, 0), 'Typed.')),
  );
  await statements().first().click();
  await editor.page.keyboard.press('t');
  await verdict(/^Supported by your pins/);
  await editor.page.keyboard.press('ControlOrMeta+z');
  await verdict(/^Refuted$/);
  assert.match(await editor.evaluate((api) => api.window.visibleTextEditors[0]!.document.getText()), /Typed/);
});

test("axe finds nothing in the editor's own themes", async () => {
  await statements().filter({ hasText: 'Empire State' }).click();
  await button('Pin false').click();
  const body = editor.panel.locator('body');
  await body.evaluate(axe.source);
  const found: string[] = [];
  for (const theme of THEMES) {
    await editor.evaluate(
      (api, name) => api.workspace.getConfiguration('workbench').update('colorTheme', name, true),
      theme,
    );
    await eventually(theme, async () => (await body.getAttribute('data-vscode-theme-id')) === theme);
    await editor.screenshot(`panel-${theme}`);
    const { violations } = await body.evaluate<axe.AxeResults>(
      'axe.run(document.body, { resultTypes: ["violations"] })',
    );
    found.push(
      ...violations.flatMap(({ nodes }) =>
        nodes.map(({ html, failureSummary }) => `${theme}: ${html} ${failureSummary}`),
      ),
    );
  }
  assert.deepEqual(found, []);
});

test('a pin is saved with its report, and can be lifted after opening it again', async () => {
  await statements().first().press('t');
  await button('Save as').click();
  await button('JSON').click();
  const dialog = editor.page.locator('.quick-input-widget');
  const file = join(editor.folder, 'lightning-never-strikes-the-same-place.json');
  await eventually(
    'the dialog',
    async () => (await dialog.locator('input[type=text]').inputValue()) === file,
  );
  await dialog.getByRole('button', { name: 'OK' }).click();
  await eventually(file, () => existsSync(file) && readFileSync(file, 'utf8'));

  await button('Undo').click();
  await verdict(/^(Refuted|Unclear)/);
  await openReport(file);
  await verdict(/^Supported by your pins/);
  await button('Clear').click();
  await verdict(/^Refuted$/);
});
