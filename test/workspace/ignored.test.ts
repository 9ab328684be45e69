import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { portablePath } from '../../src/system/paths.js';
import { listFiles } from '../../src/workspace/project/files.js';
import { isIgnoredPath } from '../../src/workspace/project/ignored/rules.js';
import { folderWith } from '../folder.js';

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
    cwd,
    stdio: 'pipe',
  });
const documentsIn = async (root) =>
  (await listFiles(root)).map((path) => portablePath(root, path)).filter((name) => name.endsWith('.md'));

function repositoryWith(t, files) {
  const root = folderWith(t, files);
  git(root, 'init');
  return root;
}

const NESTED = {
  '.gitignore': 'build/\n*.tmp.md\n',
  'docs/.gitignore': '!build/\n',
  'build/a.md': '',
  'docs/build/b.md': '',
  'docs/build/c.tmp.md': '',
};

test('a nested exception lets a folder back in: in a repository, outside one, and without Git', async (t) => {
  const repository = repositoryWith(t, NESTED);
  const check = async (root) => {
    assert.deepEqual(await documentsIn(root), ['docs/build/b.md']);
    const names = ['build/a.md', 'src/build', 'docs/build/b.md', 'docs/gone.md'];
    assert.deepEqual(await Promise.all(names.map((name) => isIgnoredPath(root, name))), [
      true,
      true,
      false,
      false,
    ]);
    assert.deepEqual(await documentsIn(join(root, 'build')), ['a.md']);
  };
  await check(repository);
  await check(folderWith(t, NESTED));
  const { PATH } = process.env;
  process.env.PATH = folderWith(t, {});
  await check(repository).finally(() => (process.env.PATH = PATH));
});

test('a tracked file counts though a pattern matches it, and its ignored neighbour does not', async (t) => {
  const root = repositoryWith(t, { '.gitignore': 'out/', 'out/kept.md': '', 'out/made.md': '', ':é.md': '' });
  git(root, 'add', '-f', 'out/kept.md');
  assert.deepEqual(await documentsIn(root), [':é.md', 'out/kept.md']);
  assert.equal(await isIgnoredPath(root, 'out/kept.md'), false);
  assert.equal(await isIgnoredPath(root, 'out/made.md'), true);
});

test("a linked worktree has its repository's exclusions, and the user's own", async (t) => {
  const main = repositoryWith(t, { 'a.md': '' });
  const elsewhere = folderWith(t, { excludes: 'mine.md' });
  const linked = join(elsewhere, 'linked');
  git(main, 'add', '.');
  git(main, 'commit', '-m', 'First');
  git(main, 'worktree', 'add', linked);
  git(main, 'config', 'core.excludesFile', join(elsewhere, 'excludes'));
  writeFileSync(join(main, '.git/info/exclude'), 'notes.md');
  for (const name of ['notes.md', 'mine.md']) {
    writeFileSync(join(linked, name), '');
    assert.equal(await isIgnoredPath(linked, name), true);
  }
  assert.deepEqual(await documentsIn(linked), ['a.md']);
});

test('a repository inside another is listed by its own rules', async (t) => {
  const root = repositoryWith(t, { 'inner/a.md': '', 'inner/b.md': '' });
  git(join(root, 'inner'), 'init');
  writeFileSync(join(root, 'inner/.git/info/exclude'), 'b.md');
  assert.deepEqual(await documentsIn(root), ['inner/a.md']);
  assert.equal(await isIgnoredPath(root, 'inner/b.md'), true);
});

test("a repository's file monitor is never started", { skip: process.platform === 'win32' }, async (t) => {
  const root = repositoryWith(t, { 'a.md': '' });
  const trace = join(folderWith(t, {}), 'started');
  git(root, 'add', '.');
  git(root, 'config', 'core.fsmonitor', `touch '${trace}' #`);
  assert.deepEqual(await documentsIn(root), ['a.md']);
  await isIgnoredPath(root, 'b.md');
  assert.equal(existsSync(trace), false);
  git(root, 'ls-files', '--others');
  assert.equal(existsSync(trace), true);
});
