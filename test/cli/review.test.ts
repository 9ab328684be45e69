import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { toSarif } from '../../src/cli/review/sarif.js';
import type { FileReview } from '../../src/review/result.js';
import { summarize } from '../../src/review/summary.js';
import { folderWith } from '../folder.js';
import { completion, whaleService } from '../services/stand-in.js';
import { CLI, terminal } from './terminal.js';

function review(cwd: string, args: string, input = '') {
  const env = { ...process.env, MAIEUTIC_CACHE: join(cwd, '.git/cache') };
  return spawnSync(process.execPath, [CLI, 'review', ...args.split(' ')], {
    cwd,
    input,
    env,
    encoding: 'utf8',
  });
}

function list(cwd: string, args: string, input?: string) {
  const { status, stdout } = review(cwd, `${args} --list --format json`, input);
  const files: FileReview[] = JSON.parse(stdout).files;
  return { status, files, texts: files.flatMap(({ sentences }) => sentences.map(({ text }) => text)) };
}

test('lists folders, globs and standard input, each file once', (t) => {
  const folder = folderWith(t, {
    '.gitignore': 'out/',
    '.maieutic.json': '{"version": 1, "exclude": ["old.md"]}',
    'a [1].md': '\uFEFFTin melts.\r\n\r\nNo. <!-- maieutic-ignore -->',
    'old.md': 'No.',
    'out/b.md': 'No.',
    'src/c.py': '# Lead sinks.',
    'd.ipynb': '{"cells": [{"cell_type": "markdown", "source": "Zinc is grey."}]}',
  });
  const { status, files, texts } = list(folder, '. d.ipynb **/*.py -', '*Iron* rusts.');
  assert.equal(status, 0);
  assert.deepEqual(texts, ['Tin melts.', 'Zinc is grey.', 'Lead sinks.', 'Iron rusts.']);
  const range = { start: { line: 0, character: 0 }, end: { line: 0, character: 10 } };
  assert.deepEqual(files[0], {
    path: 'a [1].md',
    notices: [],
    sentences: [{ text: 'Tin melts.', range, reports: [] }],
    findings: [],
  });
});

test('what cannot be read is an error, and the other files are still listed', (t) => {
  const folder = folderWith(t, {
    'a.md': 'Tin melts.',
    'latin.md': Buffer.from('Café.', 'latin1'),
    'wide.md': Buffer.from('Tin.', 'utf16le'),
    'huge.md': '',
    'images/a.png': '',
  });
  truncateSync(join(folder, 'huge.md'), 20e6);
  const { status, files } = list(folder, 'a.md latin.md wide.md huge.md gone.md *.tex images');
  assert.equal(status, 2);
  assert.deepEqual(
    files.map(({ error }) => error?.code),
    [undefined, 'not-text', 'not-text', 'too-large', 'no-match', 'no-match', 'no-match'],
  );
});

test('--since keeps the sentences that touch a change, and shards divide them', (t) => {
  const folder = folderWith(t, {
    'a é.md': 'Same.\n\nOne\nold\nline.\n\nTwo\ncut\nlines.\n\nLast.\n',
    'old.md': 'Only moved.\n',
  });
  const git = (args: string) =>
    execFileSync('git', `-c user.name=a -c user.email=a@example.org ${args}`.split(' '), {
      cwd: folder,
      stdio: 'ignore',
    });
  for (const args of ['init', 'add .', 'commit --no-gpg-sign -m a', 'mv old.md moved.md']) git(args);
  writeFileSync(join(folder, 'a é.md'), 'Same.\n\nOne\n++ new\nline.\n\nTwo\nlines.\n\nLast.\n');
  writeFileSync(join(folder, 'new.md'), 'Untracked.');
  const changed = ['One ++ new line.', 'Two lines.', 'Untracked.'];
  assert.deepEqual(list(folder, '. --since HEAD').texts, changed);
  assert.deepEqual(
    [1, 2].flatMap((part) => list(folder, `. --since HEAD --shard ${part}/2`).texts).sort(),
    changed,
  );
  const { status, stderr } = review(folder, '. --list --since nowhere');
  assert.equal(status, 2);
  assert.match(stderr, /since "nowhere"/);
});

const STALE = {
  '.git/HEAD': '',
  'package.json': '{"name": "demo", "scripts": {"build": "tsc"}}',
  'src/main.ts': 'export const a = 1;',
  'README.md': '# Demo\n\nThe \u001b[31m parser is in `src/parser.ts`.\n',
};

test('a finding is shown under its source line, with no control character, until it is dismissed', (t) => {
  const folder = folderWith(t, STALE);
  const { status, stdout } = review(folder, 'README.md --exact-only');
  assert.equal(status, 1);
  assert.match(
    stdout,
    /^README\.md:3:\d+: stale-reference: .*\n {4}3 \| The \uFFFD\[31m parser.*\n {6}\| +\^+\n[^]*1 finding\./,
  );
  const key = /key (\S+)/.exec(stdout)![1];
  writeFileSync(join(folder, '.maieutic.json'), JSON.stringify({ version: 1, dismissed: [key] }));
  const dismissed = review(folder, 'README.md --exact-only');
  assert.equal(dismissed.status, 0);
  assert.match(dismissed.stdout, /^0 findings besides 1 dismissed\./m);
});

test('the project gives a rule its severity, and only an error fails the run', (t) => {
  const folder = folderWith(t, STALE);
  const under = (rules, format) => {
    writeFileSync(join(folder, '.maieutic.json'), JSON.stringify({ version: 1, rules }));
    return review(folder, `README.md --exact-only --format ${format}`);
  };
  for (const [setting, status, levels] of [
    [undefined, 1, ['error']],
    ['warning', 0, ['warning']],
    ['note', 0, ['note']],
    ['off', 0, []],
  ] as const) {
    const [json, sarif] = ['json', 'sarif'].map((format) => under({ 'stale-reference': setting }, format));
    assert.deepEqual([json.status, sarif.status], [status, status]);
    assert.deepEqual(
      JSON.parse(json.stdout).files[0].findings.map(({ severity }) => severity),
      levels,
    );
    assert.deepEqual(
      JSON.parse(sarif.stdout).runs[0].results.map(({ level }) => level),
      levels,
    );
  }
  assert.match(
    under({ 'stale-reference': 'warning' }, 'text').stdout,
    /stale-reference \(warning\): [^]*1 finding \(1 warning\)/,
  );
  for (const rules of [{ stale: 'off' }, { refuted: 'fatal' }]) {
    const { status, stderr } = under(rules, 'text');
    assert.equal(status, 2);
    assert.match(stderr, /"rules.*set any of refuted, .* or "off"/);
  }
});

test('text and SARIF say that replies were left out, and where', async (t) => {
  let asked = 0;
  const { start, finish } = await terminal(t, { 'a.md': '# Sea\n\nWhales are fish.' }, (request) =>
    request.body.messages[0].content.includes('is True or False') || asked++ > 0
      ? whaleService(request)
      : completion(''),
  );
  const run = (format) => {
    asked = 0;
    return finish(start('review', 'a.md', '--no-cache', '--method', 'self-consistency', '--format', format));
  };
  assert.match((await run('text')).stderr, /^a\.md:3:1: note: 1 of the model's .* left out\.$/m);
  const [notice] = JSON.parse((await run('sarif')).stdout).runs[0].invocations[0].toolExecutionNotifications;
  assert.match(notice.message.text, /left out/);
  assert.equal(notice.locations[0].physicalLocation.region.startLine, 3);
});

const WITHOUT_VERIFIER = { '.maieutic.json': '{"version": 1, "rules": {"contradiction": "off"}}' };

test('a finding is printed once, while the review still runs', async (t) => {
  let release;
  const printed = new Promise((resolve) => (release = resolve));
  const files = { 'a.md': 'Whales are fish.', 'b.md': 'Whales are big mammals.' };
  const { start, finish } = await terminal(t, { ...files, ...WITHOUT_VERIFIER }, async (request) => {
    if (JSON.stringify(request.body).includes('big mammals')) await printed;
    return whaleService(request);
  });
  const child = start('review', 'a.md', 'b.md', '--method', 'direct');
  const finished = finish(child);
  await once(child.stdout, 'readable');
  release();
  const { stdout, status } = await finished;
  assert.deepEqual([stdout.match(/^\S+ refuted:/gm), status], [['a.md:1:1: refuted:'], 1]);
});

const ajv = new Ajv.default({ strict: false, unicodeRegExp: false });
addFormats.default(ajv);
const isSarif = ajv.compile(
  createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'),
);

test('SARIF is valid, and a failure is a notification that hides no finding', (t) => {
  const folder = folderWith(t, STALE);
  for (const [args, rules] of [
    ['README.md gone.md', ['stale-reference']],
    ['gone.md', []],
    ['README.md --source gone', []],
  ] as const) {
    const { status, stdout } = review(folder, `${args} --exact-only --format sarif`);
    const log = JSON.parse(stdout);
    const [{ results, invocations }] = log.runs;
    assert.equal(status, 2);
    assert.ok(isSarif(log), JSON.stringify(isSarif.errors));
    assert.deepEqual(
      results.map(({ ruleId }: { ruleId: string }) => ruleId),
      rules,
    );
    assert.equal(invocations[0].executionSuccessful, rules.length > 0);
    assert.equal(invocations[0].toolExecutionNotifications[0].level, 'error');
  }
});

test('SARIF counts from 1, encodes paths, and keeps text from becoming a link', () => {
  const path = join(process.cwd(), 'a #1.md');
  const range = { start: { line: 0, character: 2 }, end: { line: 1, character: 0 } };
  const finding = {
    rule: 'refuted',
    severity: 'error',
    range,
    message: '[a](1)\u202e',
    key: 'k',
    related: [{ path, range, quote: 'b' }],
    fix: { range, text: 'c' },
  } as const;
  const sentence = { text: 'd', range, reports: [], error: { code: 'unreachable', message: 'e' } };
  const files = [{ path, notices: ['f'], sentences: [sentence], findings: [finding] }];
  const log = JSON.parse(JSON.stringify(toSarif(files, summarize(files))));
  const [{ results, invocations }] = log.runs;
  assert.ok(isSarif(log), JSON.stringify(isSarif.errors));
  const { artifactLocation, region } = results[0].locations[0].physicalLocation;
  assert.match(artifactLocation.uri, /a%20%231\.md$/);
  assert.deepEqual(region, { startLine: 1, startColumn: 3, endLine: 2, endColumn: 1 });
  assert.equal(results[0].message.text, '\\[a\\](1)\ufffd');
  assert.deepEqual(
    invocations[0].toolExecutionNotifications.map(({ level }: { level: string }) => level),
    ['warning', 'error'],
  );
});

test("--dismiss-all records today's findings, so that only new ones fail", (t) => {
  const root = folderWith(t, {
    '.maieutic.json': '{"version": 1, "dismissed": ["refuted:kept"]}',
    'a.md': 'See [one](one.md) and [two](two.md).',
  });
  assert.equal(review(root, '. --exact-only').status, 1);
  const { status, stderr } = review(root, '. --exact-only --dismiss-all');
  assert.deepEqual([status, /dismissed in .*: 2\./.test(stderr)], [0, true]);
  assert.equal(review(root, '. --exact-only').status, 0);
  assert.equal(JSON.parse(readFileSync(join(root, '.maieutic.json'), 'utf8')).dismissed.length, 3);
  writeFileSync(join(root, 'a.md'), 'See [three](three.md), [one](one.md) and [two](two.md).');
  const { files } = JSON.parse(review(root, '. --exact-only --format json').stdout);
  assert.deepEqual(
    files[0].findings.map(({ message }: { message: string }) => message),
    ['The project has no file "three.md".'],
  );
});
