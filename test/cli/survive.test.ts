import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI, terminal } from './terminal.js';

const POSIX = { skip: process.platform === 'win32' };
const FISH = 'Whales are fish.';

const filesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
const output = (program: string, ...args: string[]) =>
  spawnSync(program, args, { encoding: 'utf8' }).stdout.trim();

/** The model is a named pipe that nobody writes to, so its process waits for good with a call under way. */
async function stuckOnModel(t: TestContext, ...args: string[]) {
  const { cwd, finish } = await terminal(t, { 'a.md': FISH });
  execFileSync('mkfifo', [join(cwd, 'model.gguf')]);
  const env = { ...process.env, MAIEUTIC_CACHE: join(cwd, 'cache') };
  const command = spawn(process.execPath, [CLI, ...args, '--method', 'direct', '--model', 'model.gguf'], {
    cwd,
    env,
  });
  t.after(() => command.kill('SIGKILL'));
  const result = finish(command);
  for (; command.exitCode === null; await sleep(50)) {
    const model = Number(output('pgrep', '-P', String(command.pid), '-f', 'embedded-process'));
    if (model) return { command, model, result };
  }
  assert.fail((await result).stderr);
}

for (const args of [
  ['check', FISH],
  ['review', 'a.md'],
]) {
  test(`a model that is killed during a ${args[0]} is an error, and no verdict`, POSIX, async (t) => {
    const { model, result } = await stuckOnModel(t, ...args);
    process.kill(model, 'SIGKILL');
    const { status, stderr } = await result;
    assert.equal(status, 2);
    assert.match(stderr, /^maieutic: .*The language model stopped \(killed.*\n$/);
  });
}

for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  test(
    `a review that gets ${signal} prints no result and leaves no process`,
    { ...POSIX, timeout: 120_000 },
    async (t) => {
      const { command, model, result } = await stuckOnModel(t, 'review', 'a.md');
      command.kill(signal);
      assert.deepEqual(await result, { status: 2, stdout: '', stderr: 'maieutic: Interrupted.\n' });
      while (/^[^Z]/.test(output('ps', '-o', 'stat=', '-p', String(model)))) await sleep(50);
    },
  );
}

test('Ctrl+C ends a batch that is still reading its rows', POSIX, async (t) => {
  const { start, finish } = await terminal(t);
  const command = start('check', '--batch', '-');
  // This is more than a pipe holds, so the write ends only once the command is reading.
  command.stdin.write('\n'.repeat(2e6), () => command.kill('SIGINT'));
  assert.deepEqual(await finish(command), { status: 2, stdout: '', stderr: 'maieutic: Interrupted.\n' });
});

test('terminals share one cache, and damage to it changes no verdict', async (t) => {
  const { check, cwd, server } = await terminal(t);
  const statuses = async (...claims: string[]) =>
    (await Promise.all(claims.map((claim) => check(claim)))).map(({ status }) => status);
  assert.deepEqual(await statuses(FISH, FISH, 'Whales are mammals.'), [1, 1, 0]);
  const asked = server.posts.length;
  assert.deepEqual([await statuses(FISH), server.posts.length], [[1], asked]);

  for (const file of filesIn(cwd).map((name) => join(cwd, name))) {
    if (statSync(file).isFile()) truncateSync(file, 40);
  }
  assert.deepEqual([await statuses(FISH), server.posts.length], [[1], asked + 1]);
});

test(
  'with no room for files a check still answers, and results that cannot be written are an error',
  POSIX,
  async (t) => {
    const { cwd, server, finish } = await terminal(t);
    const args = [CLI, 'check', FISH, '--method', 'direct', '--base-url', server.baseUrl, '--model', 'm'];
    const env = { ...process.env, MAIEUTIC_CACHE: join(cwd, 'cache') };
    const run = (redirection: string) =>
      finish(
        spawn('sh', ['-c', `ulimit -f 0; exec "$0" "$@" ${redirection}`, process.execPath, ...args], {
          cwd,
          env,
        }),
      );
    const shown = await run('');
    assert.deepEqual([shown.status, shown.stderr], [1, '']);
    const saved = await run('> report.txt');
    assert.equal(saved.status, 2);
    assert.match(saved.stderr, /^maieutic: Cannot write the results.*\n$/);
  },
);

test('output that is cut short is an error, whichever command prints it', POSIX, async (t) => {
  const { cwd, server, finish } = await terminal(t, { 'a.md': `${FISH}\n\n`.repeat(200) });
  const model = ['--method', 'direct', '--base-url', server.baseUrl, '--model', 'm', '--no-cache'];
  for (const args of [
    ['review', 'a.md', '--list'],
    ['review', 'a.md', '--exact-only', '--format', 'sarif'],
    ['check', 'Whales are mammals.', '--format', 'html', ...model],
    ['check', '--help'],
  ]) {
    const script = 'ulimit -f 1; exec "$0" "$@" > report.txt';
    const { status, stderr } = await finish(
      spawn('sh', ['-c', script, process.execPath, CLI, ...args], { cwd }),
    );
    assert.equal(status, 2, args.join(' '));
    assert.match(stderr, /Cannot write the results/);
  }
});

test('a reader that closes the pipe leaves no success behind', POSIX, async (t) => {
  const { start } = await terminal(t, { 'a.md': FISH });
  const command = start('review', 'a.md', '--list');
  command.stdout.destroy();
  assert.deepEqual(await once(command, 'exit'), [2, null]);
});

test('a damaged project file stops a review, and is named', async (t) => {
  const { start, finish } = await terminal(t, { '.maieutic.json': '{"version": 1, "dism', 'a.md': FISH });
  const { status, stdout, stderr } = await finish(start('review', '.', '--exact-only'));
  assert.deepEqual([status, stdout], [2, '']);
  assert.match(stderr, /^maieutic: Correct .*\.maieutic\.json: .*\n$/);
});

test('a read-only project with spaces, accents and Windows line ends is reviewed, and left as it was', async (t) => {
  const { cwd, start, finish } = await terminal(t, {
    'mon thé/.maieutic.json': '\uFEFF{\r\n"version": 1\r\n}\r\n',
    'mon thé/réglages à part.py': '# é\r\ndef brew(depth=4):\r\n  pass\r\n',
    'mon thé/lis moi.md':
      '# Thé\r\n\r\n[A](r%C3%A9glages%20%C3%A0%20part.py)\r\n\r\n`depth` defaults\r\nto 2.\r\n',
  });
  const before = filesIn(join(cwd, 'mon thé'));
  chmodSync(join(cwd, 'mon thé'), 0o555);
  const { status, stdout } = await finish(start('review', 'mon thé', '--exact-only'));
  chmodSync(join(cwd, 'mon thé'), 0o755);
  assert.equal(status, 1);
  assert.match(
    stdout,
    /^mon thé\/lis moi\.md:5:1: refuted[^]*see mon thé\/réglages à part\.py:2:10[^]*fix mon thé\/lis moi\.md:6:4: 4\n[^]*1 finding\./,
  );
  assert.deepEqual(filesIn(join(cwd, 'mon thé')), before);
});
