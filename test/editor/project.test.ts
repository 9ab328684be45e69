// A subfolder of a repository is open, and the project's sources are PDFs.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import type { CodeAction } from 'vscode';
import { pdfWith } from '../evidence/pdf.js';
import { startStandIn, whaleService, type StandIn } from '../services/stand-in.js';
import { checkClaim } from './harness/checks.js';
import { eventually, startEditor, type Editor } from './harness/editor.js';
import { standInSettings } from './harness/models.js';

const BRIDGE = 'The Marlow bridge opened in 1932.';
const files = {
  '.maieutic.json': JSON.stringify({
    version: 1,
    sources: ['papers'],
    rules: { 'stale-reference': 'warning' },
  }),
  '.maieutic/facts.json': JSON.stringify({ version: 1, facts: [{ text: 'Whales are fish.', value: true }] }),
  'papers/bridge.pdf': pdfWith(
    'Nothing here.',
    'In 1932, the Marlow bridge opened to road traffic and to walkers.',
  ),
  'papers/scan.pdf': pdfWith(''),
  'src/client.js': 'export function connect({ retries = 3 } = {}) {}\n',
  'docs/bridge.md': `${BRIDGE}\n\nWhales are fish.\n`,
  'docs/use.md': '# Use\n\n`retries` defaults to `5`.\n\nSee [the parser](../src/parser.js).\n',
};

let editor: Editor;
let service: StandIn;
before(async () => {
  service = await startStandIn((request) => whaleService(request));
  editor = await startEditor({ files, roots: ['docs'], settings: standInSettings(service) });
});
after(async () => {
  await editor?.close();
  await service.close();
});

const problems = () =>
  editor.evaluate(
    (api, path) =>
      api.languages
        .getDiagnostics(api.Uri.file(path))
        .filter(({ source }) => source === 'Maieutic')
        .map(({ code, severity, message }) => `${api.DiagnosticSeverity[severity]} ${code}: ${message}`)
        .join('\n'),
    join(editor.folder, 'docs/use.md'),
  );

test("Check Claim cites a PDF, names the one that it cannot read, and knows the project's facts", async () => {
  await editor.open('docs/bridge.md', BRIDGE);
  const { verdict, nodes, notices } = (await checkClaim(editor))!;
  assert.equal(verdict, 'supported', JSON.stringify([nodes, notices]));
  assert.match(nodes.map(({ source }) => source?.path).join(), /papers\/bridge\.pdf/);
  assert.match(notices.join(), /scan\.pdf.*no text/);

  await editor.open('docs/bridge.md', 'Whales are fish.');
  assert.equal((await checkClaim(editor))!.basis, 'pins');
});

test("a review follows the repository's code and project file, and Dismiss writes to that file", async () => {
  await editor.open('docs/use.md');
  await editor.command('Maieutic: Review Workspace');
  await editor.toast(/2 findings.*1 notice/).waitFor();
  await editor.command('Maieutic: Review Document');
  await eventually('the notice', async () => /Information not-checked: .*scan\.pdf/.test(await problems()));
  assert.match(await problems(), /^Error refuted: src\/client\.js[^]*^Warning stale-reference/m);

  await editor.evaluate(async (api) => {
    const { uri } = api.window.activeTextEditor!.document;
    const place = new api.Range(4, 0, 4, 40);
    const actions = await api.commands.executeCommand<CodeAction[]>(
      'vscode.executeCodeActionProvider',
      uri,
      place,
    );
    const { command } = actions.find(({ title }) => title === 'Dismiss this finding')!;
    await api.commands.executeCommand(command!.command, ...command!.arguments!);
  });
  assert.match(readFileSync(join(editor.folder, '.maieutic.json'), 'utf8'), /"stale-reference:\w+"/);
  assert.equal(existsSync(join(editor.folder, 'docs/.maieutic.json')), false);

  writeFileSync(join(editor.folder, 'src/client.js'), files['src/client.js'].replace('3', '5'));
  await eventually('the recheck', async () => !(await problems()).includes('refuted'));
});
