// Workspaces of several roots, one of them virtual and read-only, and processes that end at a bad moment.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { after, afterEach, before, test } from 'node:test';
import type { CodeAction } from 'vscode';
import { startStandIn, whaleService, type Handler, type StandIn } from '../services/stand-in.js';
import { checkClaim, markedTexts } from './harness/checks.js';
import { eventually, startEditor, type Editor } from './harness/editor.js';
import { standInSettings } from './harness/models.js';

const CLAIM = 'Whales are fish.';
const FACTS = JSON.stringify({ version: 1, facts: [{ text: CLAIM, value: true }] });

let editor: Editor;
let service: StandIn;
let answer: Handler = (request) => whaleService(request);

before(async () => {
  service = await startStandIn((request, response) => answer(request, response));
  editor = await startEditor({
    roots: ['science', 'fables'],
    files: {
      // Otherwise the drafts would count as evidence for each other.
      'science/.gitignore': '*.md\n',
      'science/sea.md': `${CLAIM}\n`,
      'science/long.md': Array.from({ length: 12 }, (_, index) => `Whale ${index} is a fish.`).join('\n\n'),
      'fables/sea.md': `${CLAIM}\n`,
      'fables/.maieutic/facts.json': FACTS,
    },
    settings: standInSettings(service),
  });
});
afterEach(() => void (answer = (request) => whaleService(request)));
after(async () => {
  await editor?.close();
  await service.close();
});

const run = (command: string) =>
  editor.evaluate(async (api, command) => void (await api.commands.executeCommand(command)), command);

const findings = () =>
  editor.evaluate((api) =>
    api.languages.getDiagnostics(api.window.activeTextEditor!.document.uri).map(({ code }) => code),
  );

async function verifierProcess(): Promise<number> {
  const host = await editor.evaluate(() => process.pid);
  return Number(spawnSync('pgrep', ['-P', `${host}`, '-f', 'verifier-process'], { encoding: 'utf8' }).stdout);
}

test('each root has its own known facts', async () => {
  await editor.open('fables/sea.md', CLAIM);
  const fable = await checkClaim(editor);
  await editor.open('science/sea.md', CLAIM);
  const science = await checkClaim(editor);
  assert.deepEqual([fable!.verdict, fable!.basis, science!.verdict], ['supported', 'pins', 'refuted']);
});

test('a verifier that is killed while it works fails that check alone', async () => {
  await editor.open('science/long.md', 'Whale 3 is a fish.');
  const pid = await verifierProcess();
  assert.ok(pid > 0);
  process.kill(pid, 'SIGSTOP');
  const check = checkClaim(editor);
  await editor.panel.getByText('Comparing explanations').first().waitFor();
  process.kill(pid, 'SIGKILL');
  assert.equal(await check, undefined);
  await editor.panel.getByRole('alert').getByText('killed, perhaps for lack of memory').waitFor();
  assert.deepEqual(await markedTexts(editor, 'long.md'), []);
  await editor.open('science/long.md', 'Whale 3 is a fish.');
  assert.ok(await checkClaim(editor));
});

test('a reload leaves no process and no finding behind, and offers to run a dropped check again', async () => {
  await editor.open('science/long.md', 'Whale 5 is a fish.');
  const [pid, asked] = [await verifierProcess(), service.posts.length];
  assert.ok(pid > 0);
  answer = () => undefined;
  await editor.evaluate((api) => void api.commands.executeCommand('maieutic.reviewDocument'));
  await eventually('a request', () => service.posts.length > asked);
  await editor.evaluate((api) => void api.commands.executeCommand('maieutic.checkClaim'));
  await editor.panel.locator('blockquote', { hasText: 'Whale 5' }).waitFor();
  await editor.waitOutToastLimit();
  await editor.reload();
  await eventually('the verifier to leave', () => spawnSync('ps', ['-p', `${pid}`]).status !== 0);
  await editor.open('science/long.md');
  assert.deepEqual(await findings(), []);

  answer = (request) => whaleService(request);
  await editor.toast('before the check of “Whale 5 is a fish.” ended').waitFor();
  await editor.panel.getByRole('heading', { name: 'Interrupted' }).waitFor();
  await editor.screenshot('interrupted');
  await editor.panel.getByRole('button', { name: 'Try again' }).click();
  await eventually('the mark', async () =>
    (await markedTexts(editor, 'long.md')).includes('Whale 5 is a fish.'),
  );
});

test('a read-only virtual folder is checked and reviewed, and its dismissals stay in the editor', async () => {
  await editor.evaluate(async (api, text) => {
    const refuse = () => Promise.reject(api.FileSystemError.NoPermissions());
    const types = { '/': api.FileType.Directory, '/sea.md': api.FileType.File };
    const found = <T>({ path }, value: T) =>
      path in types ? value : Promise.reject(api.FileSystemError.FileNotFound());
    api.workspace.registerFileSystemProvider(
      'shelf',
      {
        onDidChangeFile: new api.EventEmitter<never>().event,
        watch: () => ({ dispose() {} }),
        stat: (uri) => found(uri, { type: types[uri.path], ctime: 0, mtime: 0, size: text.length }),
        readDirectory: (uri) => found(uri, [['sea.md', api.FileType.File]]),
        readFile: (uri) => found(uri, Buffer.from(text)),
        ...{ writeFile: refuse, createDirectory: refuse, delete: refuse, rename: refuse },
      },
      { isReadonly: true },
    );
    const added = new Promise((resolve) => api.workspace.onDidChangeWorkspaceFolders(resolve));
    api.workspace.updateWorkspaceFolders(2, 0, { uri: api.Uri.parse('shelf:/'), name: 'shelf' });
    await added;
    await api.window.showTextDocument(api.Uri.parse('shelf:/sea.md'), { viewColumn: 1 });
  }, CLAIM);
  assert.equal((await checkClaim(editor))!.verdict, 'refuted');

  await run('maieutic.reviewDocument');
  assert.deepEqual(await findings(), ['refuted']);
  await editor.evaluate(async (api) => {
    const { document, selection } = api.window.activeTextEditor!;
    const actions = await api.commands.executeCommand<CodeAction[]>(
      'vscode.executeCodeActionProvider',
      document.uri,
      selection,
    );
    const { command } = actions.find(({ title }) => title.startsWith('Dismiss'))!;
    await api.commands.executeCommand(command!.command, ...command!.arguments!);
  });
  await run('maieutic.reviewDocument');
  assert.deepEqual(await findings(), []);

  await editor.command('Maieutic: Restore Dismissed Findings');
  await editor.page.locator('.monaco-dialog-box').getByRole('button', { name: 'Restore' }).click();
  await eventually('the finding to return', async () => {
    await run('maieutic.reviewDocument');
    return (await findings()).length === 1;
  });
});
