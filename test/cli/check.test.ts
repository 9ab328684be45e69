import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { failure, whaleService } from '../services/stand-in.js';
import { terminal } from './terminal.js';

test('the exit status tells the verdict, and a repeated check makes no request', async (t) => {
  const { check, server } = await terminal(t);
  const refuted = await check('Whales are fish.');
  assert.deepEqual([refuted.status, refuted.stderr], [1, '']);
  assert.match(refuted.stdout, /^Whales are fish\.\nRefuted: <1% likely to be true/);
  assert.equal((await check('Whales are mammals.')).status, 0);

  const asked = server.posts.length;
  const { verdict, cost } = JSON.parse((await check('Whales are fish.', '--format', 'json')).stdout);
  assert.deepEqual([verdict, cost.requests, server.posts.length], ['refuted', 0, asked]);
});

test('a batch keeps its order, and a bad row costs that row only', async (t) => {
  const lines = [
    '\ufeff{"id": "a", "claim": "Whales are fish.", "note": 1}',
    '',
    '{"id": "b", "claim": ',
    '{"id": 3, "claim": "?!"}',
    '{"id": "d", "claim": "Whales are fish.", "nodes": [{"path": "X", "text": "No."}]}',
    'null',
    '{"id": "f", "claim": "Whales are mammals."}',
  ];
  const { check } = await terminal(t, { 'rows.jsonl': lines.join('\r\n') });
  const { status, stdout } = await check('--batch', 'rows.jsonl', '--format', 'json');
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  assert.equal(status, 2);
  assert.deepEqual(
    rows.map(({ version, id, verdict, error }) => [version, id, verdict ?? error.code]),
    [
      [1, 'a', 'refuted'],
      [1, null, 'bad-row'],
      [1, 3, 'not-a-claim'],
      [1, 'd', 'bad-row'],
      [1, null, 'bad-row'],
      [1, 'f', 'supported'],
    ],
  );
  assert.match(rows[3].error.message, /^Line 5: nodes\[0\]\.path/);
});

test('wrong usage and unreadable files end with status 2 and one message', async (t) => {
  const { check } = await terminal(t, {
    'wide.jsonl': Buffer.from('\ufeff{"claim": "Ice floats."}', 'utf16le'),
  });
  for (const [args, message] of [
    [[], /either a claim/],
    [['Ice floats.', '--format', 'pdf'], /Allowed choices/],
    [['Ice floats.', '--depth', '3'], /--method paper/],
    [['--batch', 'missing.jsonl'], /Cannot read missing\.jsonl/],
    [['--batch', 'wide.jsonl'], /Save it as UTF-8/],
  ]) {
    const { status, stdout, stderr } = await check(...args);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /\n +at /);
  }
});

test("a model's text cannot drive the terminal", async (t) => {
  const reply = () => 'Whales \x1b[2Jswim. So it is false.';
  const { check } = await terminal(t, {}, (request) => whaleService(request, undefined, reply));
  const { stdout } = await check('Whales are fish.', '--method', 'cot');
  assert.match(stdout, /Whales \ufffd\[2Jswim/);
});

test('Ctrl+C ends a waiting check with status 2', { skip: process.platform === 'win32' }, async (t) => {
  const { start, finish } = await terminal(t, {}, () => void child.kill('SIGINT'));
  const child = start('check', 'Whales are fish.');
  assert.deepEqual(await finish(child), { status: 2, stdout: '', stderr: 'maieutic: Interrupted.\n' });
});

test('calibrate stores a profile that later checks use, and a damaged one is named', async (t) => {
  // The model writes nothing usable, so only its answers count, and no verifier is needed.
  const rows = Array.from({ length: 100 }, (_, index) => ({
    claim: index < 50 ? 'Whales are fish.' : 'Whales are mammals.',
    label: index % 2 === 0,
  }));
  const files = {
    'rows.jsonl': rows.map((row) => JSON.stringify(row)).join('\n'),
    'few.jsonl': JSON.stringify(rows[0]),
  };
  const { cwd, start, finish } = await terminal(t, files, (request) =>
    whaleService(request, undefined, () => '...'),
  );
  const check = () => finish(start('check', 'Whales are fish.'));
  assert.match((await check()).stdout, /Unclear: 1\d% likely/);
  assert.match((await finish(start('calibrate', 'few.jsonl'))).stderr, /at least 100 rows/);
  assert.match((await finish(start('calibrate', 'rows.jsonl'))).stdout, /no firm verdicts/);
  assert.match((await check()).stdout, /Unclear: [45]\d% likely/);

  const profiles = join(cwd, 'cache', 'profiles');
  writeFileSync(join(profiles, readdirSync(profiles)[0]), '{"version": 1, "prof');
  assert.match((await check()).stderr, /is damaged/);
});

test('calibrate with no file states its cost, and fits the claims that ship', async (t) => {
  const { start, finish } = await terminal(t, {}, (request) => whaleService(request, undefined, () => '...'));
  const { stdout, stderr } = await finish(start('calibrate'));
  assert.match(stderr, /^Calibrating checks 160 claims, in about [\d,]+ requests/);
  assert.match(stdout, /^Fitted .* on 1[56]\d claims/);
});

test('a wrong key fails every row of a batch, and is not tried for each', async (t) => {
  const rows = Array.from({ length: 60 }, (_, id) =>
    JSON.stringify({ id, claim: `Whales have ${id} fins.` }),
  );
  const { check, server } = await terminal(t, { 'rows.jsonl': rows.join('\n') }, () => failure(401, 'No.'));
  const { status, stdout } = await check('--batch', 'rows.jsonl', '--format', 'json');
  assert.deepEqual([status, stdout.match(/"bad-key"/g)?.length], [2, rows.length]);
  assert.ok(server.posts.length < 20);
});

test('a page of reports shows the rows that could not be checked', async (t) => {
  const rows = '{"id": "a", "claim": "Whales are fish."}\n{"id": "<b>", "claim": "?!"}';
  const { check } = await terminal(t, { 'rows.jsonl': rows });
  for (const format of ['html', 'markdown']) {
    const { status, stdout } = await check('--batch', 'rows.jsonl', '--format', format);
    assert.equal(status, 2);
    assert.match(stdout, /Refuted.*Not checked.*no words here/s);
    assert.doesNotMatch(stdout, /"<b>"/);
  }
});

test("a source or facts file that cannot be used is the claim's error, and no model is asked", async (t) => {
  for (const [files, args, code] of [
    [{}, ['--source', 'missing.pdf'], 'unreadable-source'],
    [{ 'notes/.gitignore': '*' }, ['--source', 'notes'], 'unreadable-source'],
    [{ '.maieutic/facts.json': '{' }, [], 'bad-facts'],
  ] as const) {
    const { check, server } = await terminal(t, files);
    const { status, stdout } = await check('Whales are fish.', '--format', 'json', ...args);
    assert.deepEqual([status, JSON.parse(stdout).error.code, server.posts.length], [2, code, 0]);
  }
});

test('--samples sets how often a sampling method asks, and no other method takes it', async (t) => {
  const { server, start, finish, check } = await terminal(t);
  const args = ['Whales are fish.', '--samples', '3'];
  await finish(start('check', ...args, '--method', 'self-consistency'));
  assert.equal(server.posts.length, 3);
  assert.match((await check(...args)).stderr, /This method takes no samples/);
});
