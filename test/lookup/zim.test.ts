import fc from 'fast-check';
import assert from 'node:assert/strict';
import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { lookupQuery } from '../../src/evidence/encyclopedia/query.js';
import { openEvidence } from '../../src/workspace/evidence/project-evidence.js';
import { openLookup } from '../../src/workspace/lookup/lookup.js';
import { Archive } from '../../src/workspace/lookup/zim/archive.js';
import { TitleWords } from '../../src/workspace/lookup/zim/title-words.js';
import { never } from '../fakes.js';
import { folderWith } from '../folder.js';

const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

async function titlesFor(path, claim) {
  const [{ passages }] = await (await openLookup({ sources: [path] }, never))!.search(
    lookupQuery(claim),
    never,
  );
  return [...new Set(passages.map(({ headings }) => headings[0]))];
}

for (const name of ['zstd.zim', 'xz.zim']) {
  test(`${name}: an article is found by its title, its singular and both kinds of redirect`, async () => {
    assert.deepEqual(await titlesFor(fixture(name), 'The Romans built Écija.'), ['Écija']);
    for (const claim of ['Whales are fish.', 'The Leviathan is a fish.', 'A blowhole is a kind of fin.'])
      assert.deepEqual(await titlesFor(fixture(name), claim), ['Whale'], claim);
    assert.deepEqual(await titlesFor(fixture(name), 'Paris is in Spain.'), []);
  });

  test(`${name}: of a name's meanings, only the one that fits the claim is read`, async () => {
    assert.deepEqual(await titlesFor(fixture(name), 'Mercury orbits the Sun.'), ['Mercury (planet)']);
    assert.deepEqual(await titlesFor(fixture(name), 'Mercury is liquid.'), ['Mercury (element)']);
  });

  test(`${name}: a passage cites its section, revision and licence, and the footer is no passage`, async () => {
    const { passages } = (await new Archive(fixture(name)).read('Whale', never))!;
    assert.equal(passages.length, 2);
    assert.deepEqual(passages[1].headings, ['Whale', 'Breathing']);
    assert.deepEqual(passages[1].cite(), {
      path: fixture(name),
      range: { start: { line: 1, character: 0 }, end: { line: 1, character: 21 } },
      page: {
        title: 'Whale § Breathing, revision 42',
        url: 'https://wiki.example/wiki/Whale?oldid=42#Breathing:~:text=A%20whale%20breathes%20air.',
        credit: 'Testpedia, CC BY-SA 4.0',
        entry: 'Whale',
      },
    });
  });
}

test('a file of 50 GB is read only where it has to be', { skip: process.platform !== 'linux' }, async (t) => {
  const path = join(folderWith(t, {}), 'sparse.zim');
  const bytes = readFileSync(fixture('xz.zim'));
  const far = 50e9;
  for (const field of [32, 40, 48, 72])
    bytes.writeBigUInt64LE(bytes.readBigUInt64LE(field) + BigInt(far), field);
  const file = openSync(path, 'w');
  for (const position of [0, far]) writeSync(file, bytes, 0, bytes.length, position);
  closeSync(file);
  assert.deepEqual(await titlesFor(path, 'Whales are fish.'), ['Whale']);
  const evidence = openEvidence({ root: null, sources: [path] });
  t.after(() => evidence.dispose());
  assert.deepEqual(await evidence.notices(never), []);
});

test('a file that is missing, cut short or something else is refused by name', async (t) => {
  const folder = folderWith(t, {
    'cut.zim': readFileSync(fixture('xz.zim')).subarray(0, 500),
    'text.zim': 'Text.',
  });
  const causes = { 'cut.zim': /end is missing/, 'text.zim': /not a ZIM file/, 'none.zim': /does not exist/ };
  for (const [name, message] of Object.entries(causes))
    await assert.rejects(openLookup({ sources: [join(folder, name)] }, never), {
      code: 'unreadable-source',
      message,
    });
});

test('damage anywhere ends in an answer or a named failure', async (t) => {
  const path = join(folderWith(t, {}), 'damaged.zim');
  const damage = fc.asyncProperty(
    fc.constantFrom('xz.zim', 'zstd.zim'),
    fc.nat(1500),
    fc.nat(255),
    async (name, at, value) => {
      const bytes = readFileSync(fixture(name));
      bytes[at % bytes.length] = value;
      writeFileSync(path, bytes);
      await titlesFor(path, 'Whales are fish.').catch(({ code }) => assert.equal(code, 'unreadable-source'));
    },
  );
  await fc.assert(damage, { seed: 1, numRuns: 80 });
});

test('a small archive gives an article for one word of its title, unless many titles have that word', () => {
  const words = new TitleWords();
  for (const title of ['Niels Bohr', 'John Dalton', 'John Dee', 'John Ray', 'John Snow (physician)'])
    words.add(title);
  assert.deepEqual(words.search(['bohr', 'atom']), ['Niels Bohr']);
  assert.deepEqual(words.search(['john', 'snow']), ['John Snow (physician)']);
  assert.deepEqual(words.search(['john', 'physician']), []);
});

test('a subject that is only described is looked up under the names before it, unless they are private', async () => {
  const lookup = (await openLookup({ sources: [fixture('zstd.zim')] }, never))!;
  const titlesAfter = async (sentence) => {
    const [{ passages }] = await lookup.search(
      { claim: 'The town has a whale.', headings: [], before: [sentence] },
      never,
    );
    return [...new Set(passages.map(({ headings }) => headings[0]))];
  };
  assert.deepEqual(await titlesAfter('The Romans built Écija.'), ['Écija', 'Whale']);
  assert.deepEqual(await titlesAfter('My aunt lives in Écija.'), ['Whale']);
});
