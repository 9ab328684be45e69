// Runs the real verifier and ranking model, through the one pipeline.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { connectModels } from '../../src/workspace/engine/models.js';
import { Pipeline } from '../../src/workspace/pipeline.js';
import { openEvidence } from '../../src/workspace/evidence/project-evidence.js';
import { reportToText } from '../../src/presentation/text.js';
import { addStatement } from '../../src/reasoning/extend.js';
import { fakeEngine, fakeModels, never } from '../fakes.js';
import { folderWith } from '../folder.js';

process.env.MAIEUTIC_THREADS = '1';
const { verifier, embedder, dispose } = connectModels({ cache: false }, {});
after(dispose);

const unasked = () => assert.fail('The language model was asked.');
const models = (language = { write: unasked, judge: unasked }) => ({
  ...fakeModels(language),
  verifier,
  embedder,
});
const given = (text: string, ...passages: string[]) =>
  new Pipeline(fakeEngine(models()), {}).check({ text, passages }, never);

function withSources(t, files: Record<string, string>, language?) {
  const root = folderWith(t, files);
  const evidence = openEvidence({ root: null, sources: [root] });
  t.after(() => evidence.dispose());
  const pipeline = new Pipeline(fakeEngine(models(language)), { evidence });
  return { root, check: (text: string) => pipeline.check({ text }, never) };
}

for (const [kind, passage, claim, verdict] of [
  ['a paraphrase', 'The mill stopped grinding corn in 1954.', 'Milling ended there in 1954.', 'supported'],
  ['another thing in its place', 'The roof is made of slate.', 'The roof is made of copper.', 'refuted'],
  ['another scale', 'The pier cost £4 million.', 'The pier cost £4 billion.', 'refuted'],
  ['another unit', 'The canal is 40 km long.', 'The canal is 40 miles long.', 'refuted'],
  ['a converted unit', 'The mast is 1,083 feet tall.', 'The mast is 330 metres tall.', 'supported'],
  ['a converted temperature', 'The wax melts at 140 °F.', 'The wax melts at 60 °C.', 'supported'],
  [
    'a date in another spelling',
    'The ferry sank on 1987-11-02.',
    'The ferry sank on 2 November 1987.',
    'supported',
  ],
  ['a fair rounding', 'The choir sold 4,820 tickets.', 'The choir sold about 4,800 tickets.', 'supported'],
  [
    'a bound that holds',
    'The choir sold 4,820 tickets.',
    'The choir sold more than 4,000 tickets.',
    'supported',
  ],
  [
    'a bound that fails',
    'The choir sold 4,820 tickets.',
    'The choir sold more than 5,000 tickets.',
    'refuted',
  ],
  [
    'a table',
    '| Kiln | Shelves |\n|--|--|\n| Small | 2 |\n| Large | 7 |',
    'The large kiln has 12 shelves.',
    'refuted',
  ],
  ['another subject', 'Lima is the capital of Peru.', 'Quito is the capital of Ecuador.', 'unclear'],
  ['a further fact', 'Owls eat mice.', 'Owls eat beetles.', 'unclear'],
  ['another way', 'To install it, use Homebrew.', 'You can install it with npm.', 'unclear'],
  ['another measure', '61% of members cycle to work.', '23% of members own a canoe.', 'unclear'],
  [
    'an invented detail',
    'The hall reopened in June.',
    'The hall reopened in June with a new organ.',
    'unclear',
  ],
]) {
  test(`${kind}: ${verdict}`, async () => assert.equal((await given(claim, passage)).verdict, verdict));
}

test('with no passage at all, nothing is answered from memory', async () => {
  const { verdict, grounding } = await given('Whales are mammals.');
  assert.deepEqual([verdict, grounding], ['unverifiable', 'not-stated']);
});

test('the report names the part that fails, or that the passage does not state', async () => {
  const passage = 'Ida Lund founded the school in 1904. She taught there until her death.';
  const refuted = await given('Ida Lund founded the school in 1904, and she never taught there.', passage);
  const [failing] = refuted.nodes.filter(({ kind, marginal }) => kind === 'part' && marginal < 0.2);
  assert.deepEqual([refuted.verdict, failing.text], ['refuted', 'Ida Lund never taught there.']);
  const printed = reportToText(refuted);
  assert.match(printed, /Fails: Ida Lund never taught there\.[^]*Quoted: She taught there/);
  assert.doesNotMatch(printed, /sources disagree/);
  const partly = await given('Ida Lund founded the school in 1904 and wrote three operas.', passage);
  assert.deepEqual([partly.verdict, partly.grounding], ['unclear', 'partly-stated']);
});

test('many parts that the passage is silent on do not add up to a refutation', async () => {
  const claim = 'The valley has bees. The school has a pond. The town has a harbour. The mayor plays chess.';
  assert.equal((await given(claim, 'Ida Lund founded the school in 1904.')).verdict, 'unclear');
});

test('a correction takes the name or value that rules out the wrong one, and no other', async () => {
  for (const [claim, passage, expected] of [
    [
      'The play was written by Ida Lund.',
      'Anna Berg wrote the play in Norway.',
      'The play was written by Anna Berg.',
    ],
    [
      'The ferry finally sank in 1951.',
      'Launched in 1911, the ferry finally sank on 2 May 1912.',
      'The ferry finally sank in 1912.',
    ],
    ['The ferry sank in 1951.', 'The ferry never sank, and was scrapped in 1935.', undefined],
  ]) {
    const { verdict, correction } = await given(claim, passage);
    assert.deepEqual([verdict, correction], ['refuted', expected]);
  }
});

const MILL = `# Harlow Mill

Rain fell all through the first summer. Few people came.

## History

The owners were Quakers. It opened in 1911. The wheel is made of elm.
`;

test('a source is quoted and cited by the sentence that decides, whose value is the correction', async (t) => {
  const { root, check } = withSources(t, {
    'mill.md': MILL,
    'inn.md': '# The Swan\n\nThe inn opened in 1932.',
  });
  const {
    verdict,
    grounding,
    correction,
    nodes,
    verifier: name,
  } = await check('Harlow Mill opened in 1932.');
  assert.deepEqual(
    [verdict, grounding, correction],
    ['refuted', 'contradicted', 'Harlow Mill opened in 1911.'],
  );
  const range = { start: { line: 6, character: 25 }, end: { line: 6, character: 43 } };
  assert.deepEqual(
    [nodes[1].text, nodes[1].source],
    ['It opened in 1911.', { path: join(root, 'mill.md'), range }],
  );
  assert.match(name, /DeBERTa-v3-large/);
});

test('sources that disagree are both shown, and settle nothing', async (t) => {
  const files = { 'a.md': 'Our mill opened in 1932.', 'b.md': 'Our mill opened in 1911.' };
  const { verdict, nodes } = await withSources(t, files).check('Our mill opened in 1932.');
  assert.deepEqual(
    [verdict, nodes.flatMap(({ stance }) => stance ?? []).sort()],
    ['unclear', ['against', 'for']],
  );
});

test('a sentence that quotes a source word for word is confirmed by it', async (t) => {
  const { verdict, basis } = await withSources(t, { 'mill.md': MILL }).check('The wheel is made of elm.');
  assert.deepEqual([verdict, basis], ['supported', 'evidence']);
});

test('reading stops at a passage that states the claim', async () => {
  const { verdict, cost, nodes } = await given(
    'The mill has an elm wheel.',
    MILL,
    'The wheel of the mill is elm.',
  );
  assert.deepEqual([verdict, cost.pairs], ['supported', 1]);
  assert.equal(nodes[1].text, 'The wheel of the mill is elm.');
});

test('a source that is silent leaves the claim to the model', async (t) => {
  const report = await withSources(t, { 'mill.md': MILL }, {}).check('Whales are fish.');
  assert.deepEqual([report.verdict, report.basis, report.grounding], ['refuted', 'model', 'not-stated']);
});

test('statements about other subjects do not refute a claim', async () => {
  let report = await new Pipeline(fakeEngine(models({})), {}).check(
    { text: 'Quito is the capital of Ecuador.' },
    never,
  );
  for (const text of ['Lima is the capital of Peru.', 'Bogotá is the capital of Colombia.'])
    report = await addStatement(report, text, models({}), never);
  assert.notEqual(report.verdict, 'refuted');
});

test('a known fact is found by its meaning, among others', async () => {
  const texts = ['Tin melts at 232 °C.', 'Ottawa is the capital of Canada.', 'Lima is the capital of Peru.'];
  const pipeline = new Pipeline(fakeEngine(models({})), {
    facts: texts.map((text) => ({ text, value: true })),
  });
  const { verdict, nodes } = await pipeline.check({ text: 'Toronto is the capital of Canada.' }, never);
  assert.deepEqual(
    [verdict, nodes.filter(({ kind }) => kind === 'fact').map(({ text }) => text)],
    ['refuted', [texts[1]]],
  );
});
