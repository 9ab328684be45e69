import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import assert from 'node:assert/strict';
import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { CallProgress } from '../../src/cli/mcp/progress.js';
import { folderWith } from '../folder.js';
import { startStandIn } from '../services/stand-in.js';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const FILES = {
  '.gitignore': 'private.md',
  'package.json': '{"name": "kiln"}',
  'src/a.js': '\nexport const DEFAULT_TIMEOUT_MS = 30_000;',
  'docs/use.md': '# Use\n\nThe default timeout is 45 seconds.',
  'private.md': 'No.',
  '.env': 'A=1',
};

async function connect(
  t: TestContext,
  root: string,
  env: Record<string, string> = {},
  options: string[] = [],
) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [CLI, 'mcp', '--root', root, ...options];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      env: { ...(process.env as Record<string, string>), ...env },
    }),
  );
  t.after(() => client.close());
  const call = async (name: string, input: Record<string, unknown>) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, {
      timeout: 900_000,
    });
    const [{ text }] = content as [{ text: string }];
    return isError ? { error: text } : JSON.parse(text);
  };
  return { client, call };
}

test('an agent finds a wrong default with no model, changes the code, and finds it no more', async (t) => {
  const root = folderWith(t, FILES);
  const cache = join(folderWith(t, {}), 'cache');
  const { client, call } = await connect(t, root, { MAIEUTIC_CACHE: cache });

  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.map(({ name, inputSchema }) => [
      `maieutic_${name}`,
      Object.keys(inputSchema.properties!),
      inputSchema.required,
    ]),
    manifest.contributes.languageModelTools.map(({ name, inputSchema }) => [
      name,
      Object.keys(inputSchema.properties),
      inputSchema.required,
    ]),
  );

  const review = () => call('review', { paths: ['docs'], exactOnly: true });
  const [{ path, line, severity, evidence, fix }] = (await review()).findings;
  assert.deepEqual([path, line, severity], ['docs/use.md', 3, 'error']);
  assert.deepEqual(evidence, [{ path: 'src/a.js', line: 2, quote: 'DEFAULT_TIMEOUT_MS = 30_000' }]);
  assert.deepEqual(fix, { line: 3, column: 24, replace: '45', with: '30' });
  assert.equal((await call('check', { claim: 'The default timeout is 1 minute.' })).verdict, 'refuted');

  writeFileSync(join(root, 'src/a.js'), 'export const DEFAULT_TIMEOUT_MS = 45 * 1000;');
  const { findings, summary, outcome } = await review();
  assert.deepEqual([findings, summary.supported], [[], 1]);
  assert.match(outcome, /^0 findings\. 1 of 1 claim confirmed\./);
  assert.equal(existsSync(cache), false);

  const outside = folderWith(t, { 'a.md': 'No.' });
  symlinkSync(outside, join(root, 'link'));
  const refusals = {
    [outside]: /outside/,
    'link/a.md': /outside/,
    '.env': /secrets/,
    'private.md': /ignored/,
    'no.md': /not exist/,
  };
  for (const [name, cause] of Object.entries(refusals))
    assert.match((await call('review', { paths: [name] })).error, cause);
  assert.match((await call('check', { claim: ' ' })).error, /claim/i);
});

test('a bad file is named, and the others are still reviewed', async (t) => {
  const { call } = await connect(
    t,
    folderWith(t, { ...FILES, 'docs/latin.md': Buffer.from('Café.', 'latin1') }),
  );
  const { findings, errors, summary } = await call('review', { paths: ['docs', 'no.md'], exactOnly: true });
  assert.deepEqual([findings.length, summary.failedFiles], [1, 2]);
  assert.match(errors.join('\n'), /^no\.md: .*not exist.*\ndocs\/latin\.md: .*UTF-8/);
});

test('check sends progress', async (t) => {
  const { client } = await connect(t, folderWith(t, FILES));
  const told = [];
  const call = { name: 'check', arguments: { claim: 'The default timeout is 1 minute.' } };
  await client.callTool(call, undefined, { onprogress: (progress) => told.push(progress) });
  assert.deepEqual(told[0], { progress: 0, message: 'Checking' });
});

test('progress keeps rising while nothing is finished, and stops with the call', (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] });
  const told = [];
  const progress = new CallProgress((one) => told.push(one));
  progress.describe('Downloading');
  t.mock.timers.tick(20_000);
  assert.deepEqual([told.length, told.at(-1).message], [5, 'Downloading']);
  progress.count(2, 2);
  t.mock.timers.tick(5000);
  progress.stop();
  t.mock.timers.tick(20_000);
  assert.deepEqual([told.length, told[5].progress, told[5].total], [7, 2, 2]);
  assert.ok(
    told.every(
      ({ progress, total = Infinity }, at) => progress <= total && !(progress <= told[at - 1]?.progress),
    ),
  );
});

test('the verifier checks a claim against the passage that an agent gives', async (t) => {
  const { call } = await connect(t, folderWith(t, FILES));
  const evidence = ['The bridge opened in 1932. It is made of steel.'];
  const verdicts = [];
  for (const year of [1932, 1957])
    verdicts.push((await call('check', { claim: `The bridge opened in ${year}.`, evidence })).verdict);
  assert.deepEqual(verdicts, ['supported', 'refuted']);
});

test("an agent is told which of a folder's files were left out", async (t) => {
  const root = folderWith(t, {
    ...FILES,
    'docs/plan.docx': 'PK',
    'docs/secrets.txt': 'It opens with sesame.',
  });
  const { call } = await connect(t, root, { MAIEUTIC_CACHE: join(folderWith(t, {}), 'cache') });
  const result = await call('review', { paths: ['docs'], exactOnly: true });
  assert.deepEqual(
    result.notices.map((notice) => notice.split(':')[0]),
    ['docs/plan.docx', 'docs/secrets.txt'],
  );
  assert.deepEqual([result.findings.length, result.errors], [1, []]);
});

test('links are followed only if the server was started so', async (t) => {
  const site = await startStandIn(() => undefined);
  t.after(() => site.close());
  const root = folderWith(t, { 'a.md': `# [Notes](${site.origin}/gone)` });
  const rulesWith = async (...options: string[]) => {
    const { call } = await connect(t, root, {}, ['--allow-host', new URL(site.origin).host, ...options]);
    return (await call('review', { paths: ['a.md'] })).findings.map(({ rule }) => rule);
  };
  assert.deepEqual([await rulesWith(), site.gets], [[], []]);
  assert.deepEqual(await rulesWith('--follow-links'), ['bad-citation']);
});
