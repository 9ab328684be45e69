import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import type { LanguageModelTextPart } from 'vscode';
import { replaceText } from './harness/checks.js';
import { eventually, startEditor, type Editor } from './harness/editor.js';
import { SMALL_MODEL_SETTINGS } from './harness/models.js';

const files = {
  'README.md': '# Options\n\n## `timeout`\n\nDefaults to 45 seconds.\n',
  'docs/limits.md': '`MAX_UPLOAD_BYTES` is 25 MB.\n',
  'src/client.ts':
    'export const MAX_UPLOAD_BYTES = 10 * 1024 * 1024;\n\nexport function connect({ timeout = 30_000 }) {}\n',
};

let editor: Editor;
before(async () => void (editor = await startEditor({ files, settings: SMALL_MODEL_SETTINGS })));
after(() => editor?.close());

const problems = () =>
  editor.evaluate(
    (api, path) =>
      api.languages
        .getDiagnostics(api.Uri.file(path))
        .filter(({ source }) => source === 'Maieutic')
        .map(({ relatedInformation = [] }) =>
          relatedInformation
            .map(
              ({ location, message }) =>
                `${api.workspace.asRelativePath(location.uri)}:${location.range.start.line} ${message}`,
            )
            .join(),
        ),
    join(editor.folder, 'README.md'),
  );

test('a wrong default is found, cited and fixed, and checked again when the code changes', async () => {
  await editor.open('README.md', '45');
  await editor.command('Maieutic: Review Document');
  await eventually('the finding', async () => (await problems()).length > 0);
  assert.deepEqual(await problems(), ['src/client.ts:2 timeout = 30_000']);

  await editor.open('README.md', '45');
  await editor.evaluate(async (api) => void (await api.commands.executeCommand('editor.action.quickFix')));
  await editor.page.getByText('Apply the correction: “30”').waitFor();
  await editor.screenshot('wrong-default');
  await editor.page.keyboard.press('Enter');
  await eventually('the fix', () =>
    editor.evaluate((api) =>
      api.window.activeTextEditor?.document.getText().includes('Defaults to 30 seconds.'),
    ),
  );
  await editor.command('Maieutic: Review Document');
  await editor.toast(/0 findings.*1 of 1 claim confirmed/).waitFor();

  await editor.open('src/client.ts');
  await replaceText(editor, 'client.ts', '30_000', '5000');
  await eventually('the recheck', async () => (await problems()).join() === 'src/client.ts:2 timeout = 5000');
});

test('a chat agent reviews a folder and checks a claim', async () => {
  const invoke = async (name: string, input: object) => {
    const result = editor.evaluate(
      async (api, { name, input }) => {
        const { content } = await api.lm.invokeTool(name, { input, toolInvocationToken: undefined });
        return JSON.parse((content[0] as LanguageModelTextPart).value);
      },
      { name, input },
    );
    const dialog = editor.page.locator('.monaco-dialog-box').filter({ hasText: 'may quote passages' });
    await dialog.getByRole('button', { name: 'Yes' }).click();
    return result;
  };
  const { findings } = await invoke('maieutic_review', { paths: ['docs'], exactOnly: true });
  assert.deepEqual([findings[0].path, findings[0].fix.with], ['docs/limits.md', '10']);
  const { verdict, reasons } = await invoke('maieutic_check', { claim: '`MAX_UPLOAD_BYTES` is 10 MB.' });
  assert.deepEqual([verdict, reasons[0].path, reasons[0].line], ['supported', 'src/client.ts', 1]);
});
