import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderWith } from '../folder.js';
import { CLI } from './terminal.js';

function repository(t, files, prepare?) {
  const [folder, scratch] = [folderWith(t, files), folderWith(t, {})];
  const git = (args) =>
    execFileSync(
      'git',
      `-c user.name=a -c user.email=a@example.org -c core.autocrlf=false ${args}`.split(' '),
      {
        cwd: folder,
        stdio: 'pipe',
        encoding: 'utf8',
      },
    );
  prepare?.(folder);
  for (const args of ['init', 'add .', 'commit --no-gpg-sign -m a']) git(args);
  const review = (args, env = {}) => {
    const command = [CLI, 'review', ...args.split(' '), '--since', 'HEAD', '--format', 'json'];
    const { status, stdout } = spawnSync(process.execPath, command, {
      cwd: folder,
      encoding: 'utf8',
      env: { ...process.env, TMPDIR: scratch, MAIEUTIC_CACHE: join(folder, '.git/cache'), ...env },
    });
    assert.deepEqual(readdirSync(scratch), []);
    const { files, summary } = JSON.parse(stdout);
    return {
      status,
      summary,
      texts: files.flatMap(({ sentences }) => sentences.map(({ text }) => text)),
      found: files.flatMap(({ path, findings }) =>
        findings.map(({ rule, range }) => `${path}:${range.start.line + 1} ${rule}`),
      ),
    };
  };
  const replace = (name, text, other) =>
    writeFileSync(join(folder, name), readFileSync(join(folder, name), 'utf8').replace(text, other));
  return { folder, git, review, replace };
}

const PROJECT = {
  'package.json': '{"name": "kiln", "scripts": {"build": "tsc", "lint": "eslint"}}',
  'src/client.js': 'export function connect({ retries = 3, depth = 9 } = {}) {}\n',
  'src/cli.js': "program.option('--dry-run').option('--verbose');\n",
  'src/parser.js': 'export const parse = 1;\n',
  'src/lexer.js': 'export const lex = 2;\n',
  'docs/use.md': [
    '# Use',
    '`retries` defaults to `3`.',
    '`depth` defaults to `4`.',
    'The parser is in `src/parser.js`.',
    'See [the lexer](../src/lexer.js).',
    'See [the printer](../src/printer.js).',
    'Run `npm run lint` first.',
    'Pass `--dry-run` to change nothing.\n',
  ].join('\n\n'),
};

test('--since reports what a change in the code did to untouched text, and no older fault', (t) => {
  const { git, review, replace } = repository(t, PROJECT);
  replace('docs/use.md', '# Use', '# Use\n\nRead on.');
  replace('src/client.js', 'depth = 9', 'depth = 8');
  assert.deepEqual([review('docs --exact-only').status, review('docs --exact-only').found], [0, []]);

  replace('src/client.js', 'retries = 3', 'retries = 5');
  replace('package.json', ', "lint": "eslint"', '');
  replace('src/cli.js', ".option('--dry-run')", '');
  git('rm src/parser.js');
  git('mv src/lexer.js src/scanner.js');
  const before = git('status --porcelain');
  const { status, found, summary } = review('docs --exact-only');
  const stale = [9, 11, 15, 17].map((line) => `docs/use.md:${line} stale-reference`);
  assert.deepEqual([status, summary.refuted, found], [1, 1, ['docs/use.md:5 refuted', ...stale]]);
  const shards = [1, 2].flatMap((part) => review(`docs --exact-only --shard ${part}/2`).found);
  assert.deepEqual(shards.sort(), found.toSorted());
  assert.equal(git('status --porcelain'), before);
});

test('--since blames a moved document only for the links that the move broke, in a hook too', (t) => {
  const { folder, git, review } = repository(t, PROJECT);
  mkdirSync(join(folder, 'docs/guide'));
  git('mv docs/use.md docs/guide/use.md');
  const hook = { GIT_DIR: join(folder, '.git'), GIT_INDEX_FILE: '.git/index' };
  assert.deepEqual(review('docs --exact-only', hook).found, ['docs/guide/use.md:9 stale-reference']);
});

test('--since counts lines as an editor does', (t) => {
  const { review, replace } = repository(t, {
    'cr.md': 'One.\r\rTwo.\r\rThree.\r',
    'mixed.md': '\uFEFFFour.\r\rFive.\n\nSix.\r\n\r\nSeven.',
    'ends.md': 'Same.\n\nToo.\n',
  });
  replace('cr.md', 'Three', 'Third');
  replace('mixed.md', 'Six', 'Sixth');
  replace('ends.md', /\n/g, '\r\n');
  assert.deepEqual(review('. --list').texts, ['Third.', 'Sixth.']);
});

test('--since sees through symbolic links', { skip: process.platform === 'win32' }, (t) => {
  const { review, replace } = repository(t, { 'docs/a.md': 'One.\n\nTwo.\n' }, (folder) => {
    symlinkSync('docs/a.md', join(folder, 'README.md'));
    symlinkSync('docs', join(folder, 'manual'));
  });
  replace('docs/a.md', 'Two', 'Second');
  for (const path of ['README.md', 'manual/a.md'])
    assert.deepEqual(review(`${path} --list`).texts, ['Second.']);
});
