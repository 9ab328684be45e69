import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { listFiles } from '../../src/workspace/project/files.js';
import { listReviewable } from '../../src/workspace/project/reviewable.js';
import { projectSchema } from '../../src/workspace/project/schema.js';
import { dismissFinding, findProjectRoot, loadProject } from '../../src/workspace/project/project.js';
import { Reader } from '../../src/workspace/reader/client.js';
import { readDocument } from '../../src/documents/read.js';
import { portablePath } from '../../src/system/paths.js';
import { folderWith } from '../folder.js';

const SAMPLE = readFileSync(new URL('./fixtures/project-v1.json', import.meta.url), 'utf8');
const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '']));

test('a project file of version 1 chooses the files, and keeps its settings through dismissals', async (t) => {
  const root = folderWith(t, {
    '.maieutic.json': `\uFEFF${SAMPLE}`,
    ...empty(
      'README.md',
      'docs/a.md',
      'docs/CHANGELOG.md',
      'docs/old/b.md',
      'docs/images/c.png',
      'src/d.py',
      'src/package.json',
    ),
  });
  assert.equal(findProjectRoot(join(root, 'src')), root);
  await Promise.all([dismissFinding(root, 'b'), dismissFinding(root, 'a')]);
  const project = await loadProject(root);
  assert.deepEqual([...project.dismissed], ['a', 'b', 'refuted:1']);
  assert.deepEqual(project.sources, [join(root, 'docs')]);
  assert.deepEqual(
    (await listReviewable(project)).map(({ path }) => portablePath(root, path)),
    ['docs/a.md', 'src/d.py'],
  );
});

test('two windows that dismiss at once both keep their keys', async (t) => {
  const root = folderWith(t, {});
  const otherWindow = await import('../../src/workspace/project/project.js?window=2');
  assert.notEqual(otherWindow.dismissFinding, dismissFinding);
  await Promise.all([dismissFinding(root, 'a'), otherWindow.dismissFinding(root, 'b')]);
  assert.deepEqual([...(await loadProject(root)).dismissed], ['a', 'b']);
  assert.deepEqual(readdirSync(root), ['.maieutic.json']);
});

test('a faulty project file is refused with its cause, and is never overwritten', async (t) => {
  const elsewhere = folderWith(t, {});
  const faults: [string, RegExp][] = [
    ['{"version": 1,', /JSON/],
    ['{"version": 2}', /newer Maieutic/],
    ['{"version": 1, "exclude": "a"}', /"exclude"/],
    ['{"version": 1, "exclude": ["!a"]}', /"exclude.0"/],
    ['{"version": 1, "model": "a", "baseUrl": "b"}', /no setting "model", "baseUrl"/],
    ['{"version": 1, "sources": [".."]}', /outside the project/],
    ['{"version": 1, "sources": ["link"]}', /outside the project/],
    ['{"version": 1, "sources": ["gone"]}', /does not exist/],
  ];
  for (const [text, message] of faults) {
    const root = folderWith(t, { '.maieutic.json': text });
    symlinkSync(elsewhere, join(root, 'link'));
    await assert.rejects(loadProject(root), { code: 'invalid-project', message });
    if (text.includes('sources')) continue;
    await assert.rejects(dismissFinding(root, 'a'), { message });
    assert.equal(readFileSync(join(root, '.maieutic.json'), 'utf8'), text);
  }
});

for (const code of ['ENOSPC', 'EROFS']) {
  test(`a dismissal that meets ${code} names the file, and costs no earlier one`, async (t) => {
    const root = folderWith(t, { '.maieutic.json': SAMPLE });
    const write = t.mock.method(fs, 'writeFile', async (path: string) => {
      writeFileSync(path, '{"vers');
      throw Object.assign(new Error(code), { code });
    });
    syncBuiltinESMExports();
    const dismissal = dismissFinding(root, 'a').finally(() => {
      write.mock.restore();
      syncBuiltinESMExports();
    });
    await assert.rejects(dismissal, {
      code: 'unwritable-file',
      message: /^Cannot write .*\.maieutic\.json \(E/,
    });
    assert.deepEqual(readdirSync(root), ['.maieutic.json']);
    assert.equal(readFileSync(join(root, '.maieutic.json'), 'utf8'), SAMPLE);
  });
}

test('a project file that is a link stays one', async (t) => {
  const root = folderWith(t, { 'shared.json': '{"version": 1}' });
  symlinkSync('shared.json', join(root, '.maieutic.json'));
  await dismissFinding(root, 'a');
  assert.deepEqual(JSON.parse(readFileSync(join(root, 'shared.json'), 'utf8')).dismissed, ['a']);
});

test('a folder that cannot be read fails a listing with its remedy', async (t) => {
  await assert.rejects(listFiles(join(folderWith(t, {}), 'gone')), { code: 'unreadable' });
});

test('the home folder is a project only for somebody who works in it, and an open folder only where nothing else is', (t) => {
  const home = folderWith(t, empty('.git/HEAD', 'notes/a/b.md', 'kiln/.git/HEAD', 'kiln/docs/a.md'));
  const { env } = process;
  const former = { HOME: env.HOME ?? '', USERPROFILE: env.USERPROFILE ?? '' };
  t.after(() => Object.assign(env, former));
  Object.assign(env, { HOME: home, USERPROFILE: home });
  const rootOf = (folder, open) => findProjectRoot(join(home, folder), [join(home, open)]);
  assert.equal(rootOf('kiln/docs', 'kiln/docs'), join(home, 'kiln'));
  assert.equal(rootOf('notes/a', 'notes'), join(home, 'notes'));
  assert.equal(rootOf('notes/a', 'kiln'), null);
  assert.equal(rootOf('notes/a', '.'), home);
});

test('the published JSON schema is the one that is enforced', () => {
  const published = JSON.parse(readFileSync(new URL('../../schemas/project.json', import.meta.url), 'utf8'));
  assert.deepEqual(published, JSON.parse(JSON.stringify(projectSchema.toJSONSchema({ target: 'draft-7' }))));
});

test('a listing follows .gitignore files above and below, and no link', async (t) => {
  const root = folderWith(t, {
    '.gitignore': '*.log\r\nbuild/\r\n',
    'docs/.gitignore': '!keep.log\n/draft.md',
    ...empty(
      '.git/HEAD',
      'build/a.md',
      'docs/b.log',
      'docs/keep.log',
      'docs/draft.md',
      'docs/c/draft.md',
      'docs/node_modules/d.md',
    ),
  });
  symlinkSync(folderWith(t, empty('outside.md')), join(root, 'docs/link'));
  const list = async (folder: string) =>
    (await listFiles(join(root, folder))).map((path) => portablePath(root, path));
  assert.deepEqual(await list('docs'), ['docs/.gitignore', 'docs/c/draft.md', 'docs/keep.log']);
  assert.deepEqual(await list('.'), ['.gitignore', ...(await list('docs'))]);
  assert.deepEqual(await list('build'), ['build/a.md']);
});

test('the reading thread gives what a direct read gives, passes refusals on, and survives a cancellation', async (t) => {
  const reader = new Reader();
  t.after(() => reader.dispose());
  const { signal } = new AbortController();
  const text = 'Tin is `soft`.\n\n'.repeat(2500);
  const cancel = new AbortController();
  const cancelled = assert.rejects(reader.read('a.md', text, undefined, cancel.signal), {
    name: 'AbortError',
  });
  setImmediate(() => cancel.abort());
  assert.deepEqual(await reader.read('a.md', text, undefined, signal), await readDocument('a.md', text));
  await cancelled;
  await assert.rejects(reader.read('a.md', '\0', undefined, signal), { code: 'not-text' });
  assert.equal(await reader.selection('a', text, { start: 4, end: 14 }, 'markdown', signal), 'is soft.');
});

test('a project file may have comments and trailing commas, and a dismissal keeps them', async (t) => {
  for (const list of ['', '"dismissed": [ /* none yet */ ],', '"dismissed": [\n    "b", // agreed\n  ],']) {
    const text = `// ours\n{\n  "version": 1, // first\n  "exclude": ["old",], /* why */\n  ${list}\n}\n`;
    const root = folderWith(t, { '.maieutic.json': text });
    for (const key of ['c', 'a', 'b']) await dismissFinding(root, key);
    const { dismissed, exclude } = await loadProject(root);
    assert.deepEqual([[...dismissed], exclude], [['a', 'b', 'c'], ['old']]);
    const saved = readFileSync(join(root, '.maieutic.json'), 'utf8');
    for (const comment of text.match(/\/[/*] \w+/g)) assert.ok(saved.includes(comment), saved);
    if (list.includes('agreed')) assert.match(saved, /"b", \/\/ agreed/);
  }
});
