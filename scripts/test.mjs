// Runs the tests under the named folders or files of test/. Node 20's runner takes no globs.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const FILE_MINUTES = 8;

// These need a browser or a server, which .ci/run installs. They run only when named.
const needsPrograms = ['editor', 'panel', 'servers'].map((folder) => join('test', folder));

const named = process.argv.slice(2).map((path) => join(path));
const within = (paths, file) => paths.some((path) => file.startsWith(path));
const files = readdirSync('test', { recursive: true })
  .map((file) => join('test', file))
  .filter((file) => file.endsWith('.test.ts'))
  .filter((file) => (named.length > 0 ? within(named, file) : !within(needsPrograms, file)));
if (files.length === 0) {
  console.error(`No tests under ${named.join(', ')}.`);
  process.exit(2);
}

const run = (...args) =>
  spawnSync(process.execPath, ['--import', 'tsx', ...args], { stdio: 'inherit' }).status ?? 1;

// Downloads and packaging come first and once, so that they count against no test's time.
const isForEditor = files.some((file) => within([needsPrograms[0]], file));
if (isForEditor && run('test/editor/harness/prepare.ts') !== 0) process.exit(2);

// A file that hangs fails, and one that leaves a server open still ends.
const limits = [`--test-timeout=${FILE_MINUTES * 60_000}`, '--test-force-exit'];
process.exit(run('--test', '--test-reporter=spec', ...limits, ...files));
