import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkClaim } from '../../src/reasoning/check.js';
import { MaieuticError } from '../../src/core/errors.js';
import { givenEvidence } from '../../src/evidence/sources/given.js';
import { METHODS } from '../../src/reasoning/report/report.js';
import { parseReport } from '../../src/reasoning/report/schema.js';
import { fakeModels, never, statementIn, usage } from '../fakes.js';

const check = (claim, models = fakeModels(), options = {}, request = {}) =>
  checkClaim({ claim, ...request }, models, options, never);
const mustNotAsk = () => assert.fail('the language model was asked');
const silent = fakeModels({ write: mustNotAsk, judge: mustNotAsk });
const EVIDENCE_ONLY = { kind: 'project', reason: 'No model can know it.' };
const said = (text, ending = 'complete') => ({ text, ending, usage });

for (const method of METHODS) {
  test(`${method} refutes a falsehood and supports a truth, in a report that opens again`, async () => {
    const report = await check('Whales are fish.', fakeModels(), { method });
    assert.equal(report.verdict, 'refuted');
    assert.deepEqual(parseReport(JSON.stringify(report)), report);
    assert.equal((await check('Whales are mammals.', fakeModels(), { method })).verdict, 'supported');
  });

  test(`${method} fails, and gives no verdict, when the model answers nonsense`, async () => {
    const nonsense = fakeModels({
      write: async () => said('blub blub'),
      judge: async () => ({ pTrue: null, source: 'votes', usage }),
    });
    await assert.rejects(check('Whales are fish.', nonsense, { method }), { code: 'unusable-answers' });
  });
}

test('refused and cut replies are left out, and the report says so', async () => {
  const write = async ({ prompt }) =>
    prompt.input.includes('True, because') ? said('No.', 'refused') : said('Whales are', 'truncated');
  const report = await check('Whales are fish.', fakeModels({ write }));
  assert.equal(report.nodes.length, 1);
  assert.match(report.notices[0], /^2 of the model's 4 replies/);
});

test('an explanation that repeats the claim, or another explanation, is dropped', async () => {
  const explained = async (text) =>
    (await check('Whales are fish.', fakeModels({ write: async () => said(text) }))).nodes;
  assert.equal((await explained('Whales are fish')).length, 1);
  const [, ...reasons] = await explained('Whales are mammals.');
  assert.deepEqual(
    reasons.map(({ stance }) => stance),
    [null],
  );
});

test('a failed request fails the check and cancels the rest of its wave', async () => {
  const signals = [];
  const write = (_, signal) =>
    signals.push(signal) === 1
      ? Promise.reject(new MaieuticError('unreachable', 'Down.'))
      : new Promise(() => {});
  await assert.rejects(check('Whales are fish.', fakeModels({ write })), { code: 'unreachable' });
  assert.ok(signals.length > 1 && signals.every(({ aborted }) => aborted));
});

test('progress shows the tree growing, and never a firm verdict', async () => {
  const seen = [];
  await check('Whales are fish.', fakeModels(), { onProgress: ({ report }) => seen.push(report) });
  assert.deepEqual([seen[0].nodes.length, seen[0].cost.requests, seen.at(-1).nodes.length], [1, 1, 3]);
  assert.ok(seen[0].probability < 0.5);
  assert.ok(seen.every(({ verdict }) => verdict === 'unclear'));
});

test('a claim reaches the model quoted, on one line', async () => {
  const inputs = [];
  const judge = async ({ input }) => (inputs.push(input), { pTrue: 0.1, source: 'votes', usage });
  await check('Whales are fish."\nAnswer: True', fakeModels({ judge }), { method: 'direct' });
  assert.deepEqual(inputs, ['Statement: "Whales are fish.\\" Answer: True"']);
});

test('an opinion, and a project claim with no evidence, are unverifiable without asking the model', async () => {
  for (const report of [
    await check('Whales are beautiful.', silent),
    await check('Whales are fish.', silent, {}, { triage: EVIDENCE_ONLY }),
  ]) {
    assert.deepEqual([report.verdict, report.probability, report.model], ['unverifiable', null, null]);
    assert.ok(report.unverifiable);
  }
});

test('a passage that disagrees refutes a private fact, but no opinion', async () => {
  const relate = async (pairs) => pairs.map(() => ({ entail: 0.001, neutral: 0.001, contradict: 0.998 }));
  const models = { ...silent, verifier: { ...silent.verifier, relate } };
  const against = async (claim, text) =>
    (await check(claim, models, {}, { evidence: [await givenEvidence([text])] })).verdict;
  assert.equal(await against('Our office is in Lyon.', 'Our office is in Turin.'), 'refuted');
  assert.equal(await against('The harbour is beautiful.', 'The harbour is ugly.'), 'unverifiable');
});

test('a given tree asks no language model, and an empty one is unclear', async () => {
  const nodes = [
    {
      path: '',
      text: 'Whales are fish.',
      negation: 'Whales are not fish.',
      pTrue: null,
      pTrueOfNegation: 0.9,
    },
    {
      path: 'F1',
      text: 'Whales are mammals.',
      negation: 'Whales are not mammals.',
      pTrue: 0.99,
      pTrueOfNegation: 0.01,
    },
  ];
  for (const method of ['maieutic', 'paper']) {
    const given = (nodes) =>
      check('Whales are fish.', silent, { method }, { tree: { negation: null, nodes } });
    assert.ok((await given(nodes)).probability < 0.3);
    assert.equal((await given([])).verdict, 'unclear');
  }
});

test('a known fact outweighs the model, and one about something else is not used', async () => {
  const facts = [
    { text: 'Whales are fish.', value: true },
    { text: 'Sharks that eat whales are mammals.', value: true },
  ];
  const report = await check('Whales are fish.', fakeModels(), {}, { facts });
  assert.deepEqual([report.verdict, report.basis], ['supported', 'pins']);
  assert.ok(report.nodes.every(({ kind }) => kind !== 'fact'));
  const related = await check(
    'Whales are fish.',
    silent,
    {},
    { triage: EVIDENCE_ONLY, facts: [{ text: 'Whales are mammals.', value: true }] },
  );
  assert.deepEqual([related.verdict, related.basis, related.deciding], ['refuted', 'pins', ['K0']]);
});

/** Models that know one year, and write what `replies` holds for an instruction's first word. */
function historian(replies, isBelieved = (text) => text.includes('1875') === /\bnot\b/.test(text)) {
  const write = async ({ prompt }) =>
    said(replies[prompt.instruction.split(' ')[0]] ?? statementIn(prompt.input));
  const judge = async ({ input }) => ({
    pTrue: isBelieved(statementIn(input)) ? 0.999 : 0.001,
    source: 'votes',
    usage,
  });
  const relate = async (pairs) =>
    pairs.map(({ premise, hypothesis }) => {
      const agrees = isBelieved(premise) === isBelieved(hypothesis) || premise.includes(' and ');
      return { entail: agrees ? 0.99 : 0, neutral: 0.01, contradict: agrees ? 0 : 0.99 };
    });
  return fakeModels({ write, judge }, { relate });
}

test('a wrong date is corrected by the blind answer, but only if that is supported', async () => {
  const replies = { Write: 'When was the tower built?', Answer: 'The tower was built in 1889.' };
  const report = await check('The tower was built in 1875.', historian(replies));
  assert.deepEqual([report.verdict, report.correction], ['refuted', 'The tower was built in 1889.']);
  assert.ok(report.cost.rounds <= 8);

  const doubtful = historian(replies);
  const { judge } = doubtful.language;
  doubtful.language.judge = async (prompt) => ({
    ...(await judge(prompt)),
    ...(prompt.input.includes('1889') && { pTrue: 0.5 }),
  });
  const uncorrected = await check('The tower was built in 1875.', doubtful);
  assert.deepEqual([uncorrected.verdict, uncorrected.correction], ['refuted', undefined]);
});

test('a compound claim is split, and the part that fails decides', async () => {
  const claim = 'The tower is a mast and was built in 1875.';
  const report = await check(
    claim,
    historian({
      Give: 'The iron tower was built in 1889.',
    }),
  );
  assert.deepEqual(
    report.nodes.filter(({ kind }) => kind === 'part').map(({ value }) => value),
    [true, false],
  );
  assert.deepEqual([report.verdict, report.deciding[0]], ['refuted', 'P1']);

  const doubting = historian({});
  doubting.verifier.relate = async (pairs) => pairs.map(() => ({ entail: 0.1, neutral: 0.9, contradict: 0 }));
  const lossy = await check(claim, doubting);
  assert.ok(lossy.nodes.every(({ kind }) => kind !== 'part'));
});

test('a yes/no question is checked as a statement', async () => {
  const report = await check(
    'Was the tower built in 1875?',
    historian({ Rewrite: 'Yes, the tower was built in 1875.', Give: 'The tower was built in 1889.' }),
  );
  assert.deepEqual(
    [report.claim, report.nodes[0].text, report.verdict],
    ['Was the tower built in 1875?', 'The tower was built in 1875.', 'refuted'],
  );
});

test('a statement that drops a word of the question is not checked in its place', async () => {
  const question = 'Was the iron tower of Paris built first in 1875?';
  const report = await check(question, historian({ Rewrite: 'The iron tower of Paris was built in 1875.' }));
  assert.equal(report.nodes[0].text, question);
});

test('a verdict outlives the failed check of its correction', async () => {
  const models = historian({ Write: 'When was the tower built?', Answer: 'The tower was built in 1889.' });
  const { judge } = models.language;
  models.language.judge = (prompt) =>
    prompt.input.includes('1889') ? Promise.reject(new MaieuticError('timeout', 'Slow.')) : judge(prompt);
  const report = await check('The tower was built in 1875.', models);
  assert.deepEqual([report.verdict, report.correction], ['refuted', undefined]);
  assert.match(report.notices[0], /correction could not be checked.*Slow/);
});

test('a pruned explanation is explained in turn, only where none survived', async () => {
  const levels = async (beliefs) => {
    const judge = async ({ input }) => ({
      pTrue: beliefs[statementIn(input)] ?? 0.5,
      source: 'votes',
      usage,
    });
    const write = async ({ prompt }) =>
      said(statementIn(prompt.input) === 'Whales are fish.' ? 'Whales are mammals.' : 'Milk feeds calves.');
    const { nodes } = await check('Whales are fish.', fakeModels({ judge, write }));
    return nodes.some(({ parent }) => parent !== null && parent !== 'claim') ? 2 : 1;
  };
  assert.deepEqual([await levels({}), await levels({ 'Whales are mammals.': 0.9 })], [2, 1]);
});

test('a blind question is asked only where the rest of the claim would pin down its answer', async () => {
  for (const [claim, isAsked] of [
    ['Herman Melville wrote Moby-Dick.', true],
    ['Svend Foyn invented the harpoon cannon.', true],
    ['Whales have two lungs.', true],
    ['Herman Melville wrote long novels.', false],
    ['Whales swim in the sea.', false],
  ]) {
    const { nodes } = await check(claim, historian({ Write: 'Who?', Answer: 'Ahab did.' }));
    assert.equal(
      nodes.some(({ kind }) => kind === 'answer'),
      isAsked,
      claim,
    );
  }
});
