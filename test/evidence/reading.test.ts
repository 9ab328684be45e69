import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkClaim } from '../../src/reasoning/check.js';
import { piecesOf } from '../../src/evidence/reading/windows.js';
import type { Pair, PairScores } from '../../src/core/ports.js';
import type { Passage } from '../../src/reasoning/request.js';
import { fakeModels, never } from '../fakes.js';

const ENTAILS = { entail: 0.998, neutral: 0.0019, contradict: 0.0001 };
const CONTRADICTS = { entail: 0.0001, neutral: 0.0001, contradict: 0.9998 };
const NEUTRAL = { entail: 0.001, neutral: 0.998, contradict: 0.001 };

function cited(text: string): Passage {
  const lines = text.split('\n');
  const end = { line: 4 + lines.length - 1, character: lines.at(-1)!.length };
  return { text, source: { path: 'a.txt', range: { start: { line: 4, character: 0 }, end } } };
}

/** The language model is remote, and fails the test if it is asked. */
async function check(claim: string, evidence: Passage[], score: (pair: Pair) => PairScores) {
  const pairs: Pair[] = [];
  const asked = () => assert.fail('The language model was asked.');
  const relate = async (some: readonly Pair[]) => (pairs.push(...some), some.map(score));
  const models = fakeModels({ remote: true, write: asked, judge: asked }, { relate });
  return { pairs, ...(await checkClaim({ claim, evidence, evidenceOnly: true }, models, {}, never)) };
}

test('a long passage is read, quoted and cited by the sentence that decides', async () => {
  const passage = cited('Rain fell all day.\nFew came. The mill opened in 1911.\nIt is a hotel now.');
  const { verdict, pairs, nodes } = await check('The mill opened in 1932.', [passage], () => CONTRADICTS);
  assert.equal(verdict, 'refuted');
  assert.deepEqual(pairs, [{ premise: 'The mill opened in 1911.', hypothesis: 'The mill opened in 1932.' }]);
  const range = { start: { line: 5, character: 10 }, end: { line: 5, character: 34 } };
  assert.deepEqual([nodes[1]?.text, nodes[1]?.source?.range], ['The mill opened in 1911.', range]);
});

test('passages that disagree are both shown, and settle nothing', async () => {
  const passages = [cited('The mill opened in 1932.'), cited('The mill opened in 1911.')];
  const { verdict, nodes } = await check('The mill opened in 1932.', passages, ({ premise }) =>
    premise.includes('1932') ? ENTAILS : CONTRADICTS,
  );
  assert.deepEqual(
    [
      verdict,
      nodes
        .slice(1)
        .map(({ stance }) => stance)
        .sort(),
    ],
    ['unclear', ['against', 'for']],
  );
});

test('the verifier alone cannot refute with a passage about something else', async () => {
  const cases: [Passage, string][] = [
    [cited('The tunnel opened in 1911.'), 'unverifiable'],
    [{ text: 'The tunnel opened in 1911.' }, 'unclear'],
    [{ ...cited('The mill never opened.'), incidental: true }, 'unclear'],
    [{ ...cited('The mill pond opened late.'), incidental: true }, 'unverifiable'],
    [{ ...cited('The mill opened in 1911.'), incidental: true }, 'refuted'],
  ];
  for (const [passage, verdict] of cases) {
    assert.equal(
      (await check('The mill opened in 1932.', [passage], () => CONTRADICTS)).verdict,
      verdict,
      passage.text,
    );
  }
});

test('silence settles nothing, and a number that the passage lacks is not supported', async () => {
  assert.equal(
    (await check('The mill is red.', [cited('The mill is old.')], () => NEUTRAL)).verdict,
    'unverifiable',
  );
  assert.equal(
    (await check('The mill is red.', [{ text: 'The mill is old.' }], () => NEUTRAL)).verdict,
    'unclear',
  );
  assert.equal(
    (await check('The mill has 41 looms.', [{ text: 'The mill has 14 looms.' }], () => ENTAILS)).verdict,
    'unclear',
  );
});

test('each assertion must hold; units and a missing subject are put in the words of the claim', async () => {
  const passage = { text: 'She waited 120 seconds.' };
  const score = ({ hypothesis }: Pair) => (hypothesis.includes('left') ? CONTRADICTS : ENTAILS);
  const { pairs, verdict } = await check(
    'Ada Byron waited 2 minutes. Ada Byron left at once.',
    [passage],
    score,
  );
  assert.deepEqual([verdict, pairs[0]?.premise], ['refuted', 'Ada Byron waited 2 minutes.']);
});

test('pieces are short, in order, and hold every character that is not a space', () => {
  const part = fc.constantFrom('Dr. ', 'Ada. ', 'x'.repeat(400), ' ', '\n\n', '\r\n- ', '😀', '1. ');
  fc.assert(
    fc.property(fc.array(part, { maxLength: 20 }), (parts) => {
      const text = parts.join('');
      const pieces = piecesOf(text);
      assert.equal(
        pieces
          .map(({ start, end }) => text.slice(start, end))
          .join('')
          .replace(/\s/g, ''),
        text.replace(/\s/g, ''),
      );
      assert.ok(pieces.every((piece) => [...piece.text].length <= 701));
    }),
    { seed: 8 },
  );
});

test('a source refutes only by a sentence that is the claim but for a detail', async () => {
  for (const [claim, passage, refutes] of [
    ['Mount Kera is 3,100 metres high.', 'Mount Olan is 4,200 metres high.', false],
    ['The maximum upload size is 10 MB.', 'The maximum download size is 25 MB.', false],
    ['The free tier has 3 seats.', 'The free plan has 5 seats.', true],
    ['The mill has 41 looms.', 'The mill has old looms.', false],
    ['C++ was designed in Denmark.', 'C was designed in America.', false],
    [
      'The mill sold red wool to Spain.',
      'The mill sold flour. Red kites nest nearby. Wool comes from Spain.',
      false,
    ],
    ['The Harlow water mill opened in 1932.', 'The Harlow water mill is red. It opened in 1911.', true],
  ] as const) {
    const { verdict } = await check(claim, [cited(passage)], () => CONTRADICTS);
    assert.equal(verdict === 'refuted', refutes, passage);
  }
});

test('a measurement in another unit is converted, or else refutes nothing', async () => {
  const { pairs } = await check(
    'The mast is 330 metres tall.',
    [{ text: 'The mast is 1,083 feet tall.' }],
    () => ENTAILS,
  );
  assert.equal(pairs[0]?.premise, 'The mast is 330 metres tall.');
  const against = async (text: string) =>
    (await check('The wax melts at 60 °C.', [{ text }], () => CONTRADICTS)).verdict;
  assert.equal(await against('The wax melts at 140 °F.'), 'unclear');
  assert.equal(await against('The wax melts at 80 °C (176 °F).'), 'refuted');
});

test('no passage makes an open question true or false', async () => {
  const { verdict } = await check(
    'When did the mill open?',
    [{ text: 'The mill never opened.' }],
    () => CONTRADICTS,
  );
  assert.equal(verdict, 'unverifiable');
});
