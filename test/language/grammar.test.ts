import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { splitAtSubject } from '../../src/language/grammar.js';
import { findReference } from '../../src/language/reference.js';
import { tag } from '../../src/language/tagger.js';

// Bars stand around the subject.
for (const row of [
  '|Owls| hunt at night.',
  '|The bridge| spans the river.',
  'In 1932, |the bridge| opened to traffic.',
  'On May 5, 1932, |it| closed.',
  'In 1932 |the bridge| opened.',
  'If ice warms, |it| melts.',
  '|Gregory Peck| also won an award.',
  '|Tin, copper and zinc| are metals.',
  '|The man who wrote the book| died young.',
  '|The tower built by Eiffel| is tall.',
  '|A well-known poet| wrote it.',
  '|Marie Curie| (born 1867) was a chemist.',
  '|fs.readFile()| returns a promise.',
  '|The --max-size flag| limits the size.',
  '||Returns the size of the file.',
  '||Defaults to 5.',
  '||Dark theme',
]) {
  test(`finds the subject: ${row}`, () => {
    const [opening, subject, rest] = row.split('|');
    assert.deepEqual(splitAtSubject(row.replaceAll('|', '')), { opening, subject, rest: rest.trim() });
  });
}

for (const [sentence, expected] of [
  ['In 1928, it opened.', 'pronoun it'],
  ["It's green.", 'pronoun It'],
  ['Their nests are small.', 'possessive Their'],
  ['A poet taught her to write.', 'pronoun her'],
  ['These long waves travel far.', 'demonstrative These long waves'],
  ['The old bridge carries a road.', 'description The old bridge'],
  ['The capital of Peru is Lima.', null],
  ['If ice warms, it melts.', null],
  ['A king loves his crown.', null],
  ['It is safe to swim in lakes.', null],
  ['This Mortal Coil was a band.', null],
]) {
  test(`finds ${expected ?? 'no reference'} in: ${sentence}`, () => {
    const reference = findReference(sentence);
    assert.equal(reference && `${reference.kind} ${reference.text}`, expected);
  });
}

test('tokens and references point at their own text, whatever it is', () => {
  const pieces = fc.constantFrom(
    ...`It it this The is cannot don't ( ) , : " - a_b --x 5 é 東 🐝 constructor in who`.split(' '),
    ' ',
    ' ',
    '\n',
    '\u00a0',
    'x'.repeat(120),
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 25 }), (parts) => {
      const text = parts.join('');
      let end = 0;
      for (const token of tag(text)) {
        assert.ok(token.start >= end && token.end <= text.length);
        assert.equal(text.slice(token.start, token.end), token.text);
        assert.equal(typeof token.lemma, 'string');
        end = token.end;
      }
      const { opening, subject, rest } = splitAtSubject(text);
      assert.ok(text.startsWith(opening + subject) && text.endsWith(rest));
      const reference = findReference(text);
      if (reference) assert.match(reference.text, /^(?:it|th)/i);
    }),
    { seed: 3, numRuns: 2000 },
  );
});

test('an endless sentence is read only so far', () => {
  const text = `${'In time, '.repeat(20_000)}it ends.`;
  assert.equal(splitAtSubject(text).subject, '');
  assert.equal(findReference(text), null);
});

test('a sentence is tagged once', () => {
  assert.equal(tag('Tin melts.'), tag('Tin melts.'));
});
