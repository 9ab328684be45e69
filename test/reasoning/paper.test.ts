import assert from 'node:assert/strict';
import { test } from 'node:test';
import { beliefWeight, isIntegral, isToldFromNegation } from '../../src/reasoning/tree/belief.js';
import { checkClaim } from '../../src/reasoning/check.js';
import { fakeModels, never, statementIn, usage } from '../fakes.js';

const paper = (models, shape = {}, request = {}) =>
  checkClaim({ claim: 'Whales are fish.', ...request }, models, { method: 'paper', shape }, never);
const judging =
  (belief) =>
  async ({ input }) => ({ pTrue: belief(statementIn(input)), source: 'votes', usage });

/** A model that agrees with everything, so that nothing is integral and the tree grows to its limit. */
function agreeable(writes = []) {
  const write = async (request) => {
    writes.push(request);
    return { text: `Statement number ${writes.length}.`, ending: 'complete', usage };
  };
  return fakeModels({ write, judge: judging(() => 0.9) });
}

test('integrity and belief follow eq. 4 and eq. 7', () => {
  for (const [pTrue, pTrueOfNegation, integral, weight] of [
    [0.9, 0.1, true, 0.8],
    [0.2, 0.6, true, -0.5],
    [0.9, 0.6, false, 0.2],
    [0.5, 0.5, false, 0],
    [0, 0, false, 0],
  ]) {
    assert.equal(isIntegral({ pTrue, pTrueOfNegation }), integral);
    assert.ok(Math.abs(beliefWeight({ pTrue, pTrueOfNegation }) - weight) < 1e-12);
  }
  assert.equal(isIntegral({ pTrue: null, pTrueOfNegation: 0.1 }), false);
  assert.equal(beliefWeight({ pTrue: 0.9, pTrueOfNegation: null }), null);
});

test('a lean towards "True" does not hide a gap between the answers, and two sure answers have none', () => {
  const told = (pTrue, pTrueOfNegation) => isToldFromNegation({ pTrue, pTrueOfNegation });
  assert.deepEqual(
    [told(0.99, 0.75), told(0.9999, 0.97), told(0.55, 0.45), told(null, 0.1)],
    [true, false, false, false],
  );
});

test('integral explanations are not expanded, and every ordered pair is verified', async () => {
  const report = await paper(fakeModels());
  assert.equal(report.verdict, 'refuted');
  assert.deepEqual(
    report.nodes.map(({ id }) => id),
    ['claim', 'T0', 'T1', 'T2', 'F0', 'F1', 'F2'],
  );
  assert.deepEqual(
    report.nodes.map(({ value }) => value),
    [false, false, false, false, true, true, true],
  );
  assert.equal(new Set(report.relations.map(({ from, to }) => `${from} ${to}`)).size, 7 * 6 - 3);
  assert.ok(report.relations.every(({ strength }) => strength === 1));
});

test('a full tree has 18 explanations, takes six rounds, and is unclear once all are pruned', async () => {
  const writes = [];
  const report = await paper(agreeable(writes));
  assert.equal(report.nodes.length, 19);
  assert.equal(report.cost.rounds, 6);
  assert.equal(report.cost.requests, 18 + 19 * 3);
  const explanations = writes.filter(({ prompt }) => prompt.input.includes('because'));
  assert.deepEqual(
    explanations.map(({ temperature }) => temperature),
    [...Array(6).fill(1), ...Array(12).fill(0)],
  );
  assert.equal(new Set(explanations.slice(0, 6).map(({ seed }) => seed)).size, 6);
  assert.ok(report.nodes.slice(1).every(({ pruned }) => pruned));
  assert.deepEqual([report.verdict, report.probability], ['unclear', 0.5]);
});

test('a doubtful explanation survives when it leads to an integral one', async () => {
  const models = agreeable();
  // With width 1 and negation by prefix, number 3 is the first explanation at depth 2.
  models.language.judge = judging((text) => (/wrong.*number 3/.test(text) ? 0.1 : 0.9));
  const { nodes } = await paper(models, { width: 1, negation: 'prefix' });
  assert.deepEqual(
    nodes.filter(({ pruned }) => !pruned).map(({ id }) => id),
    ['claim', 'T0', 'T0T0'],
  );
  assert.equal(nodes[1].negation, 'It is wrong to say that Statement number 1.');
});

test('the ablations change depth, width, decoding and abduction', async () => {
  const size = async (shape) => (await paper(agreeable(), shape)).nodes.length;
  assert.equal(await size({ depth: 1 }), 7);
  assert.equal(await size({ depth: 3, width: 1 }), 15);
  assert.equal(await size({ decoding: 'greedy' }), 7);
  const writes = [];
  await paper(agreeable(writes), { decoding: 'nucleus', abductive: false, negation: 'prefix' });
  assert.equal(writes.length, 18);
  assert.ok(
    writes.every(({ temperature, prompt }) => temperature === 1 && !prompt.input.includes('because')),
  );
});

test('consistency by likelihood follows eq. 8 and needs no verifier', async () => {
  const report = await paper(fakeModels(), { consistency: 'likelihood', width: 1 });
  const expected = Math.exp(-2) / (Math.exp(-2) + Math.exp(-4));
  assert.deepEqual(
    report.relations.map(({ from, to, kind }) => [from, to, kind]),
    [
      ['T0', 'claim', 'supports'],
      ['F0', 'claim', 'contradicts'],
    ],
  );
  assert.ok(report.relations.every(({ strength }) => Math.abs(strength - expected) < 1e-12));
  assert.deepEqual([report.verdict, report.cost.pairs], ['refuted', 0]);
});

test('a tie is unclear', async () => {
  const node = (path, text) => ({ path, text, negation: null, pTrue: 1, pTrueOfNegation: 0 });
  const nodes = [
    { ...node('', 'Whales are fish.'), pTrueOfNegation: 1 },
    node('T0', 'Whales are big fish.'),
    node('F0', 'Whales are mammals.'),
  ];
  const report = await paper(fakeModels(), {}, { tree: { negation: null, nodes } });
  assert.deepEqual([report.verdict, report.probability], ['unclear', 0.5]);
});
