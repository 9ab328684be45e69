import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { isOwnReport, withoutReports } from '../../src/documents/own-reports.js';
import { terminal } from './terminal.js';

test('a review of a folder names what it leaves out, and reads none of it', async (t) => {
  const { cwd, start, finish } = await terminal(t, {
    'a.md': 'Tin is soft.',
    'credentials.txt': 'The door opens with sesame.',
    'docs/secrets.txt': 'The door opens with sesame.',
    'docs/plan.docx': 'PK\0',
    'logo.png': '\0',
  });
  symlinkSync('a.md', join(cwd, 'link.md'));
  const { stdout, stderr, status } = await finish(start('review', '.', '--list'));
  assert.deepEqual([stdout, status], ['a.md:1:1: Tin is soft.\n', 0]);
  assert.deepEqual(stderr.match(/^\S+(?=: note: .* left out)/gm), [
    'credentials.txt',
    'docs/plan.docx',
    'docs/secrets.txt',
    'link.md',
  ]);
  for (const name of ['credentials.txt', 'docs']) {
    const refused = await finish(start('review', name, '--list'));
    assert.deepEqual([refused.stdout, refused.status], ['', 2]);
    assert.match(refused.stderr, /hold secrets/);
  }
});

test("no format of a review quotes a secret, and each is known as Maieutic's own", async (t) => {
  const { start, finish } = await terminal(t, {
    'README.md': '### `port`\n\nDefaults to `3306`. Try `db://me:sesame@host` first.\n',
    'config.toml': '[defaults]\ndb = { port = 5432, password = "sesame" }\n',
  });
  for (const format of ['text', 'json', 'sarif', 'html', 'markdown']) {
    const { stdout, stderr } = await finish(start('review', '.', '--exact-only', '--format', format));
    assert.match(stdout, /5432/);
    assert.doesNotMatch(stdout + stderr, /sesame/);
    assert.ok(isOwnReport(stdout) || withoutReports(stdout).trim() === '', format);
  }
});

test('a thesis is reviewed from its main file, which cannot draw in what is ignored', async (t) => {
  const { start, finish } = await terminal(t, {
    'main.tex': '\\input{parts/one}\n% \\input{parts/old}\n\\include{private}\n',
    'parts/one.tex': 'Table~\\ref{t} has $n \\le 40$ rows.\n\\input{parts/two.tex}\n',
    'parts/two.tex': 'Tin is soft.\n\\input{main}\n',
    'parts/old.tex': 'Tin is hard.',
    'private.tex': 'Tin is dear.',
    '.gitignore': 'private.tex',
  });
  const { stdout, stderr } = await finish(start('review', 'main.tex', '--list'));
  assert.equal(stdout, 'parts/one.tex:1:1: Table t has n ≤ 40 rows.\nparts/two.tex:1:1: Tin is soft.\n');
  assert.match(stderr, /private was not followed/);
});
