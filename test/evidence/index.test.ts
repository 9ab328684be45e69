import assert from 'node:assert/strict';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { readDocument } from '../../src/documents/read.js';
import { openEvidence } from '../../src/workspace/evidence/project-evidence.js';
import { MaieuticError } from '../../src/core/errors.js';
import { Pipeline } from '../../src/workspace/pipeline.js';
import { fakeEngine, never } from '../fakes.js';
import { folderWith } from '../folder.js';
import { pdfWith } from './pdf.js';
import { projectWith, quotesOf } from './project.js';

const CLAIM = 'The harbour crane lifts nine tonnes of cargo.';
const RIVAL = 'The harbour crane lifts four tonnes of cargo.';

test('a passage quotes its sentence and place; the claim itself and its copies are no evidence', async (t) => {
  const project = projectWith(t, {
    'a.md': `${CLAIM}\n\nThe harbour crane lifts tonnes of cargo daily.`,
    'copy.md': 'Note that the **harbour crane** lifts\nnine tonnes of cargo!',
    'b.py': `x = 1\n# ${RIVAL}\n`,
    'c.md': 'The harbour is deep.',
  });
  const range = { start: { line: 1, character: 2 }, end: { line: 1, character: 2 + RIVAL.length } };
  assert.deepEqual(await project.passages('a.md'), [
    { kind: 'code', text: RIVAL, source: { path: join(project.root, 'b.py'), range } },
  ]);
});

test('code is put into sentences, and a claim that uses its names is kept from the model', async (t) => {
  const { evidence } = projectWith(t, {
    'a.rs': 'pub fn lift_cargo(&self, weight: u32, height: u32) -> bool { true }',
  });
  const [found] = quotesOf(
    await evidence.search('The function lift_cargo takes a weight.', undefined, never),
  );
  assert.equal(found?.text, 'The function lift_cargo takes the parameters weight, height and returns bool.');
  assert.deepEqual(await evidence.search('Whales are mammals.', undefined, never), []);
  const pipeline = new Pipeline(fakeEngine(), { evidence });
  const report = await pipeline.check({ text: 'Most ports use lift_cargo for whales.' }, never);
  assert.deepEqual([report.verdict, report.model], ['unverifiable', null]);
});

test('ignored files, secrets and whatever a link leads to are never read', async (t) => {
  const outside = folderWith(t, { 'notes.md': RIVAL });
  const key = `-----BEGIN ${'PRIVATE'} KEY-----\nAAAA\n`;
  const hidden = [
    'private/a.md',
    'src/.env',
    '.env.local',
    'prod.env',
    'secrets.txt',
    'id_rsa',
    'a.pem',
    '.ssh/a.md',
  ];
  const project = projectWith(
    t,
    {
      '.gitignore': 'private/',
      'a.md': CLAIM,
      'key.md': `${RIVAL}\n\n${key}`,
      ...Object.fromEntries(hidden.map((name) => [name, RIVAL])),
    },
    ['.'],
  );
  symlinkSync(outside, join(project.root, 'folder'));
  symlinkSync(join(outside, 'notes.md'), join(project.root, 'link.md'));
  for (const name of [...hidden, 'key.md', 'link.md', 'folder/notes.md']) {
    project.evidence.update(join(project.root, name));
    assert.deepEqual(await project.passages('a.md'), [], name);
    project.evidence.update(join(project.root, name), RIVAL);
    assert.deepEqual(await project.passages('a.md'), [], name);
  }
  writeFileSync(join(project.root, 'open.md'), RIVAL);
  project.evidence.update(project.root);
  assert.deepEqual(
    (await project.passages('a.md')).map(({ source }) => relative(project.root, source!.path)),
    ['open.md'],
  );
});

test('a password in code is never quoted', async (t) => {
  const project = projectWith(t, { 'a.py': 'def connect(db_password="hunter2", db_user="kiln"): pass' });
  const { findings } = await project.check('`db_password` defaults to "x".\n\n`db_user` defaults to "x".');
  assert.deepEqual(
    findings.map(({ related }) => related[0]?.quote),
    ['db_user="kiln"'],
  );
});

test('the index follows unsaved edits, saves, deletions and .gitignore', async (t) => {
  const { root, evidence, check } = projectWith(t, { 'a.js': 'const DEFAULT_DEPTH = 4;' });
  const path = join(root, 'a.js');
  const fix = async () => (await check('The default depth is 2.')).findings[0]?.fix?.text;
  assert.equal(await fix(), '4');
  evidence.update(path, 'const DEFAULT_DEPTH = 5;');
  assert.equal(await fix(), '5');
  evidence.update(path);
  assert.equal(await fix(), '4');
  writeFileSync(path, 'const DEFAULT_DEPTH = 66;');
  evidence.update(root);
  assert.equal(await fix(), '66');
  writeFileSync(join(root, '.gitignore'), 'a.js');
  evidence.update(join(root, '.gitignore'));
  assert.equal(await fix(), undefined);
  rmSync(join(root, '.gitignore'));
  evidence.update(join(root, '.gitignore'));
  assert.equal(await fix(), '66');
  rmSync(path);
  evidence.update(path);
  assert.equal(await fix(), undefined);
});

test('a PDF is cited by its page', async (t) => {
  const project = projectWith(t, { 'a.md': CLAIM, 'report.pdf': pdfWith('Nothing here.', RIVAL) }, [
    'report.pdf',
  ]);
  const [, passage] = await project.passages('a.md');
  assert.deepEqual([passage?.text, passage?.source?.range.start.line], [RIVAL, 1]);
});

test('a named source that cannot be read is an error; one in a named folder is a notice', async (t) => {
  const root = folderWith(t, {
    'in/scan.pdf': pdfWith(''),
    'bad.pdf': 'no',
    'a.txt': new Uint8Array([255, 254, 0]),
    '.env': 'A=1',
  });
  const open = (name: string) => openEvidence({ root: null, sources: [join(root, name)] });
  const causes = {
    missing: /does not exist/,
    'in/scan.pdf': /no text/,
    'bad.pdf': /Invalid PDF/,
    'a.txt': /UTF-8/,
    '.env': /secrets/,
  };
  for (const [name, message] of Object.entries(causes)) {
    await assert.rejects(open(name).search(CLAIM, undefined, never), { code: 'unreadable-source', message });
  }
  assert.match((await open('in').notices(never)).join(), /scan\.pdf.*no text/);
});

test("a file that only the repository's own exclusions cover is never read", async (t) => {
  const project = projectWith(t, { '.git/info/exclude': 'notes.md', 'a.md': CLAIM, 'notes.md': RIVAL });
  assert.deepEqual(await project.passages('a.md'), []);
});

test('a source is parsed once for all claims, and a reader that fails is an error, not a lack of evidence', async (t) => {
  const source = join(folderWith(t, { 'notes.md': RIVAL }), 'notes.md');
  let reads = 0;
  const evidence = openEvidence({ root: null, sources: [source] }, async (path, text) => {
    if (++reads === 1) throw new MaieuticError('reader-failed', 'The thread died.');
    return readDocument(path, text);
  });
  await assert.rejects(evidence.search(CLAIM, undefined, never), { code: 'reader-failed' });
  const found = await Promise.all([1, 2, 3].map(() => evidence.search(CLAIM, undefined, never)));
  assert.deepEqual([reads, found.map((evidence) => quotesOf(evidence)[0].text)], [2, [RIVAL, RIVAL, RIVAL]]);
});
