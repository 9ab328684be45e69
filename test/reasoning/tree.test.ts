import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addPassage } from '../../src/evidence/passage.js';
import { DEFAULT_PROFILE } from '../../src/reasoning/calibration/profile.js';
import { checkClaim } from '../../src/reasoning/check.js';
import { addStatement, digDeeper } from '../../src/reasoning/extend.js';
import { parseReport } from '../../src/reasoning/report/schema.js';
import { newNode } from '../../src/reasoning/tree/tree.js';
import { fakeModels, never, sampleReport, statementIn, usage } from '../fakes.js';

/** `writes` has the reason for each answer. `implies` and `clashes` list pairs of phrases that the verifier knows. */
function world({ writes = {}, beliefs = {}, implies = [], clashes = [] }) {
  const judged = [];
  const knows = (list, { premise, hypothesis }) =>
    list.some(([from, to]) => premise.includes(from) && hypothesis.includes(to));
  const models = fakeModels(
    {
      write: async ({ prompt }) => ({
        text:
          writes[/(True|False), because/.exec(prompt.input)?.[1] ?? prompt.instruction.split(' ')[0]] ??
          'No.',
        ending: 'complete',
        usage,
      }),
      judge: async ({ input }) => {
        judged.push(statementIn(input));
        return { pTrue: beliefs[statementIn(input)] ?? 0.5, source: 'token-probabilities', usage };
      },
    },
    {
      relate: async (pairs) =>
        pairs.map((pair) => {
          const entail = knows(implies, pair) || pair.premise.includes(pair.hypothesis) ? 0.998 : 0.001;
          const contradict = knows(clashes, pair) ? 0.998 : 0.001;
          return { entail, contradict, neutral: 1 - entail - contradict };
        }),
    },
  );
  return { models, judged };
}

function article(title, ...sentences) {
  const passages = [];
  const at = { line: 0, character: 0 };
  for (const text of sentences)
    addPassage(passages, {
      text,
      headings: [],
      cite: () => ({ path: title, range: { start: at, end: at } }),
    });
  return { kind: 'encyclopedia', private: false, incidental: false, passages };
}

const textsOf = ({ nodes }, kind) => nodes.filter((node) => node.kind === kind).map(({ text }) => text);
const CLAIM = 'Orla sailed the sloop alone.';

test('a reason that a passage bears out decides, and one that a passage refutes is overruled', async () => {
  const { models, judged } = world({
    writes: { True: 'Orla owned a dinghy.', False: 'Finn crewed for Orla.' },
    beliefs: { 'Orla owned a dinghy.': 0.999 },
    clashes: [
      ['never owned', 'owned a dinghy'],
      ['Finn crewed for Orla.', 'sailed the sloop alone'],
    ],
    implies: [
      ['Orla owned a dinghy.', 'sailed the sloop alone'],
      ['Finn crewed often for Orla', 'Finn crewed'],
    ],
  });
  const evidence = [article('Orla', 'Orla never owned a dinghy.', 'Finn crewed often for Orla.')];
  const report = await checkClaim({ claim: CLAIM, evidence }, models, {}, never);
  const under = (id) => report.nodes.find(({ kind, parent }) => kind === 'evidence' && parent === id);
  const valueOf = (wanted) => report.nodes.find(({ id }) => id === wanted).value;
  assert.deepEqual([under('T0').stance, valueOf('T0')], ['against', false]);
  assert.deepEqual([under('F0').stance, valueOf('F0')], ['for', true]);
  assert.deepEqual([report.deciding[0], report.basis, report.probability < 0.4], ['F0', 'evidence', true]);
  assert.ok(!judged.includes('Orla owned a dinghy.'));
  assert.deepEqual(parseReport(JSON.stringify(report)), report);
});

test('a reason leads to an article that the claim did not name, and the claim is read against it', async () => {
  const { models } = world({
    writes: { True: 'Orla Keane built the sloop.', False: 'Orla Keane built the sloop.' },
    clashes: [['born in Sligo', 'born in Cork']],
  });
  const asked = [];
  const lookUp = async (statement) => (
    asked.push(statement),
    [article('Keane', 'The builder Keane was born in Sligo.')]
  );
  const request = { claim: 'The builder was born in Cork.', evidence: [article('Empty')], lookUp };
  const report = await checkClaim(request, models, {}, never);
  assert.deepEqual(asked, ['Orla Keane built the sloop.']);
  assert.equal(report.grounding, 'contradicted');
  assert.equal(report.nodes.find(({ id }) => id === report.deciding[0]).source.path, 'Keane');

  await checkClaim({ ...request, claim: 'This builder was born in Cork.' }, models, {}, never);
  assert.equal(asked.length, 1, 'a guess at the subject was looked up');

  const failing = { ...request, lookUp: () => Promise.reject(new Error('The wiki is down.')) };
  await assert.rejects(checkClaim(failing, models, {}, never), /wiki is down/);
});

test('statements that mean the same are one node, whether written, recalled, dug up or added', async () => {
  const same = ['The sloop sank in 1961.', 'In 1961 the sloop went down.', 'The sloop was lost in 1961.'];
  const { models } = world({
    writes: { Write: 'When did the sloop sink?', Answer: same[0], True: same[1], False: same[2] },
    implies: [['1961', '1961']],
    clashes: [['1961', 'sank in 1957']],
  });
  const report = await checkClaim({ claim: 'The sloop sank in 1957.' }, models, {}, never);
  assert.deepEqual(
    report.nodes.slice(1).map(({ text }) => text),
    [same[0]],
  );
  await assert.rejects(digDeeper(report, 'claim', models, {}, never), /only repeated/);
  const added = await addStatement(report, '1961 saw the end of the sloop.', models, never);
  assert.deepEqual(
    added.nodes.slice(1).map(({ text, pin }) => [text, pin]),
    [[same[0], true]],
  );
});

test('an explanation is cut into single assertions, and only those that bear on the claim are judged', async () => {
  const { models, judged } = world({
    writes: {
      True: 'Orla bought a sloop and sailed it to Cork.',
      False: 'Orla sailed with Finn, not alone.',
    },
    beliefs: { 'Orla sailed with Finn.': 0.95, 'Orla did not sail with Finn.': 0.1 },
    clashes: [['Orla sailed with Finn', CLAIM]],
  });
  const report = await checkClaim({ claim: CLAIM }, models, {}, never);
  assert.equal(textsOf(report, 'explanation').at(-1), 'Orla sailed with Finn.');
  assert.deepEqual(report.deciding, ['F0']);
  assert.ok(textsOf(report, 'explanation').includes('Orla bought a sloop.'));
  assert.ok(!judged.includes('Orla bought a sloop.'));
});

test('a claim that a fitted model believes at once gets no tree when asked to be brief', async () => {
  const fitted = { ...DEFAULT_PROFILE, briefBelief: 0.5 };
  const check = (pTrue, profile, brief) =>
    checkClaim(
      { claim: CLAIM },
      world({ beliefs: { [CLAIM]: pTrue } }).models,
      { brief, profileFor: () => profile },
      never,
    );
  const [sure, fairlySure] = [await check(0.999, fitted, true), await check(0.93, fitted, true)];
  assert.deepEqual([sure.brief, sure.cost.requests, sure.verdict], [true, 1, 'supported']);
  assert.deepEqual([fairlySure.brief, fairlySure.verdict], [true, 'unclear']);
  assert.deepEqual(parseReport(JSON.stringify(sure)), sure);
  for (const grown of [
    check(0.55, fitted, true),
    check(0.001, fitted, true),
    check(0.999, DEFAULT_PROFILE, true),
    check(0.999, fitted, false),
  ]) {
    const { brief, cost } = await grown;
    assert.deepEqual([brief, cost.requests > 1], [undefined, true]);
  }
});

test('digging deeper looks reasons up only under a claim that was looked up, and never under the words of the user', async () => {
  const { models } = world({ writes: { True: 'Orla owned a dinghy.' } });
  const check = (evidence) => checkClaim({ claim: CLAIM, evidence }, world({}).models, {}, never);
  const isLookedUp = async (report, id) => {
    let asked = false;
    await digDeeper(report, id, models, { lookUp: async () => ((asked = true), []) }, never);
    return asked;
  };
  const looked = await check([article('Orla', 'Orla sailed a sloop.')]);
  assert.equal(await isLookedUp(looked, 'claim'), true);
  assert.equal(await isLookedUp(await check([]), 'claim'), false);
  assert.equal(
    await isLookedUp(await addStatement(looked, 'My aunt was aboard.', models, never), 'U0'),
    false,
  );
});

test('a passage that agrees a little does not take a firm verdict away', () => {
  const [claim] = sampleReport().nodes;
  const profile = { ...DEFAULT_PROFILE, namelessDamping: 0, firm: 0.82 };
  const believed = { ...claim, pTrue: 0.99, pTrueOfNegation: 0.01 };
  const passage = newNode({
    id: 'E0',
    parent: 'claim',
    kind: 'evidence',
    stance: 'for',
    text: 'So they say.',
  });
  const relations = [{ from: 'E0', to: 'claim', kind: 'supports', strength: 0.56 }];
  assert.equal(sampleReport({ profile, nodes: [believed], relations: [] }).verdict, 'supported');
  const agreed = sampleReport({ profile, nodes: [believed, passage], relations });
  assert.deepEqual([agreed.verdict, agreed.probability < 0.9], ['supported', true]);
});
