import fc from 'fast-check';
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { parseFacts, withFact } from '../../src/workspace/facts/format.js';
import { FACTS_FILE, readFacts } from '../../src/workspace/facts/read.js';

const project = 'test/workspace/fixtures/facts-v1';
const sample = readFileSync(join(project, FACTS_FILE), 'utf8');

test('a version 1 file is found from a folder below it, and each fact knows its place', async () => {
  const [first, second] = await readFacts(join(project, 'docs', 'guide'));
  const range = { start: { line: 4, character: 15 }, end: { line: 4, character: 33 } };
  const source = { path: resolve(project, FACTS_FILE), range };
  assert.deepEqual(first, { text: 'Pluto is a planet.', value: false, source });
  assert.equal(second?.value, true);
});

test('a byte order mark and Windows line ends change nothing', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'maieutic-facts-'));
  t.after(() => rmSync(folder, { recursive: true }));
  assert.deepEqual(await readFacts(folder), []);
  mkdirSync(join(folder, '.maieutic'));
  writeFileSync(join(folder, FACTS_FILE), `\ufeff${sample.replaceAll('\n', '\r\n')}`);
  assert.deepEqual(await readFacts(folder), parseFacts(sample, join(folder, FACTS_FILE)));
});

test('keeping a fact leaves comments alone, and the latest value of each text counts', () => {
  const fact = fc.record({
    text: fc.oneof(
      fc.constant('Pluto is a planet.'),
      fc.string({ unit: 'binary' }).map((text) => `A${text}z`),
    ),
    value: fc.boolean(),
  });
  const values = (facts: readonly { text: string; value: boolean }[]) =>
    new Map(facts.map(({ text, value }) => [text, value]));
  fc.assert(
    fc.property(
      fc.array(fact, { minLength: 1, maxLength: 5 }),
      fc.constantFrom(sample, undefined),
      (facts, start) => {
        const text = facts.reduce((text, kept) => withFact(text, kept, 'f'), start)!;
        const expected = values([...(start ? parseFacts(start, 'f') : []), ...facts]);
        assert.deepEqual(
          parseFacts(text, 'f').map(({ text, value }) => [text, value]),
          [...expected],
        );
        assert.equal(text.includes('// Agreed with the editors.'), start !== undefined);
      },
    ),
    { seed: 5 },
  );
});

for (const [text, cause] of [
  ['{\n"version": 1,\n<<<<<<< HEAD', /line 3 is not valid JSON/],
  ['{"version": 2, "facts": []}', /needs an update/],
  ['{"version": 1, "facts": [{"text": "A.", "value": "yes"}]}', /facts\[0\]\.value/],
  ['[]', /the file/],
] as const) {
  test(`a faulty file is refused and never overwritten: ${cause.source}`, () => {
    assert.throws(() => parseFacts(text, 'f'), { code: 'bad-facts', message: cause });
    assert.throws(() => withFact(text, { text: 'B.', value: true }, 'f'), { code: 'bad-facts' });
  });
}
