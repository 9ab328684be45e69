import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rewordingsOf } from '../../src/reasoning/correction/rewordings.js';
import { withCorrection } from '../../src/reasoning/correction/correct.js';
import { never, sampleReport } from '../fakes.js';

const reworded = (claim, witness) => rewordingsOf(claim, witness).map(({ text }) => text);

test('a rewording changes one whole value or name, and fits its place', () => {
  for (const [claim, witness, ...expected] of [
    ['The barn of 1862 has 6 doors.', 'It has 4 doors.', 'The barn of 1862 has 4 doors.'],
    ['The barn has six doors.', 'Four doors open.', 'The barn has four doors.'],
    ['Six doors remain.', 'It has four doors.', 'Four doors remain.'],
    ['It fell on 2 May 1986.', 'It fell on June 3, 1986.', 'It fell on June 3, 1986.'],
    ['The wall finally fell in 1975.', 'It fell on 9 November 1989.', 'The wall finally fell in 1989.'],
    [
      'Marie Curie, the Polish chemist, was born in 1901.',
      'Marie Curie was born in 1867.',
      'Marie Curie, the Polish chemist, was born in 1867.',
    ],
    ['Ida Lund was born in the Netherlands.', 'She was born in Norway.', 'Ida Lund was born in Norway.'],
    ['Ida Lund was a Danish painter.', 'She was an Irish painter.', 'Ida Lund was an Irish painter.'],
    ['The painter is Danish.', 'She is an Irish painter.', 'The painter is Irish.'],
    ['The song is by Ida Lund.', 'It is by Anna van Dijk.', 'The song is by Anna van Dijk.'],
    ['The firm was sold to Canada.', 'It was sold to the U.S. for cash.', 'The firm was sold to the U.S.'],
    ['The firm is in the U.S.', 'It is in Canada.', 'The firm is in Canada.'],
    ["The farm was Lund's.", 'It belonged to Berg.', "The farm was Berg's."],
    ['The barn has 6 doors.', 'It has 1 door.'],
    ['Ida Lund played for 22 years.', 'She had a 20-year career.'],
    ["It began in the 1940's.", 'It began in 1934.'],
    ['The word is Roman.', 'It comes from the Greek.'],
    ['Ida Lund wrote Our Town.', 'She lived in Oslo.'],
  ])
    assert.deepEqual(reworded(claim, witness), expected, claim);
});

test('a rewording is never about another subject', () => {
  for (const [claim, witness] of [
    ['Van Gogh was an Art Nouveau artist.', 'Alphonse Mucha was an Art Nouveau artist.'],
    ['Three Tall Women won a prize.', 'It won two prizes.'],
    ['Mary, Queen of Scots, was a widow.', 'She came to Leith.'],
    ['Apollo 13 landed on the Moon.', 'Apollo 11 landed on the Moon.'],
    ['The mill is old, and Ida Lund owns it.', 'Anna Berg owns the mill.'],
  ])
    assert.deepEqual(reworded(claim, witness), [], claim);
});

test('a value is taken from any reason that holds, and only the one that ends the conflict is checked', async () => {
  const claim = 'The liner sank in 1951.';
  const texts = {
    claim,
    T0: 'The liner sank in 1950.',
    F0: 'The liner was launched in 1911.',
    T0F0: 'The liner sank on April 15, 1912.',
  };
  const { nodes } = sampleReport();
  const report = sampleReport({
    claim,
    nodes: nodes.map((node) => ({ ...node, text: texts[node.id] ?? node.text })),
  });
  const relate = async (pairs) =>
    pairs.map(({ premise, hypothesis }) => {
      const entail = Number(premise.includes('sank') && premise.includes(/\d{4}/.exec(hypothesis)[0]));
      const contradict = Number(premise.includes('sank') && !entail);
      return { entail, contradict, neutral: 1 - entail - contradict };
    });
  for (const [verdict, expected] of [
    ['supported', 'The liner sank in 1912.'],
    ['unclear', undefined],
  ]) {
    const checked = [];
    const recheck = async ({ claim }, cost) => (checked.push(claim), { verdict, cost });
    const { correction } = await withCorrection(report, { claim }, { verifier: { relate }, recheck }, never);
    assert.deepEqual([checked, correction], [['The liner sank in 1912.'], expected]);
  }
});
