import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkForAgent } from '../../src/agents/tools.js';
import { readDocument } from '../../src/documents/read.js';
import { givenEvidence } from '../../src/evidence/sources/given.js';
import { parseReport } from '../../src/reasoning/report/schema.js';
import { reviewDocuments } from '../../src/review/review.js';
import { ReviewMemory } from '../../src/workspace/memory.js';
import { Pipeline } from '../../src/workspace/pipeline.js';
import { loadProject } from '../../src/workspace/project/project.js';
import { projectWith } from '../evidence/project.js';
import { fakeEngine, fakeModels, never, usage, whaleBelief } from '../fakes.js';

const CODE = 'export function connect({ timeout = 30_000 } = {}) { setTimeout(() => {}, timeout); }';
const withoutCost = (report) => ({ ...report, cost: undefined });

test('a review, Check Claim, the terminal and an agent give one answer for one sentence', async (t) => {
  const sentences = [
    'Whales are fish.',
    'Seals sleep in the water.',
    'The `timeout` option defaults to 45 seconds.',
  ];
  const files = { 'a.js': CODE, 'notes.txt': 'Whales are mammals.', 'post.md': sentences.join('\n\n') };
  const { root, evidence } = projectWith(t, files, ['notes.txt']);
  const engine = fakeEngine();
  const document = await readDocument(join(root, 'post.md'), files['post.md']);
  const [review] = await reviewDocuments([document], engine, { evidence }, never);
  const workspace = { engine, open: { project: await loadProject(root), evidence } };
  for (const [at, sentence] of document.sentences.entries()) {
    const reviewed = withoutCost(review.sentences[at].reports[0]);
    const check = async (subject) =>
      withoutCost(await new Pipeline(engine, { evidence }).check(subject, never));
    assert.deepEqual(await check({ document, sentence }), reviewed);
    assert.deepEqual(await check({ text: sentences[at] }), reviewed);
    const { verdict, probability } = await checkForAgent({ claim: sentences[at] }, workspace, never);
    assert.deepEqual([verdict, probability], [reviewed.verdict, reviewed.probability]);
  }
  assert.deepEqual(
    review.findings.map(({ range }) => range.start.line),
    [0, 4],
  );
});

async function reviewOf(t, text: string, options = {}) {
  const { root, evidence } = projectWith(t, { 'a.js': CODE });
  const document = await readDocument(join(root, 'README.md'), text);
  const [{ sentences, findings }] = await reviewDocuments(
    [document],
    fakeEngine(),
    { evidence, ...options },
    never,
  );
  return { ...sentences[0].reports[0], findings };
}

test('a value that agrees with the code speaks for its own part alone', async (t) => {
  for (const exactOnly of [true, false]) {
    assert.equal(
      (await reviewOf(t, '`timeout` defaults to 30 seconds.', { exactOnly })).verdict,
      'supported',
    );
    const text = '`timeout` defaults to 30 seconds and the client is written in COBOL.';
    const { verdict, grounding } = await reviewOf(t, text, { exactOnly });
    assert.deepEqual([verdict, grounding], ['unclear', 'partly-stated']);
  }
});

test('a known fact reaches a sentence that the code settles', async (t) => {
  const facts = [{ text: 'timeout defaults to 45 seconds.', value: true }];
  const { verdict, basis, findings } = await reviewOf(t, '`timeout` defaults to 45 seconds.', { facts });
  assert.deepEqual([verdict, basis, findings], ['supported', 'pins', []]);
});

/** A source that the verifier leans towards, and a model that notes what it is shown. */
async function checkUnsure(t, language, check = {}) {
  const { evidence } = projectWith(t, { 'notes.txt': 'Whales suckle their calves in Hudson Bay.' }, [
    'notes.txt',
  ]);
  const prompts: string[] = [];
  const { verifier } = fakeModels();
  const models = fakeModels(
    {
      judge: async ({ input }) => {
        prompts.push(input);
        const pTrue = input.includes('Passage') ? 0.999 : whaleBelief(input);
        return { pTrue, source: 'token-probabilities', usage };
      },
      ...language,
    },
    {
      relate: async (pairs, signal) =>
        (await verifier.relate(pairs, signal)).map((scores, at) =>
          pairs[at].premise.includes('Hudson') ? { entail: 0.5, neutral: 0.47, contradict: 0.03 } : scores,
        ),
    },
  );
  const report = await new Pipeline(fakeEngine(models), { evidence, check }).check(
    { text: 'Whales are mammals.' },
    never,
  );
  return { ...report, isShown: prompts.some((input) => input.includes('Hudson')) };
}

test('the language model reads a passage that the verifier is unsure of; a remote one only by leave', async (t) => {
  const [local, remote] = [await checkUnsure(t, {}), await checkUnsure(t, { remote: true })];
  const allowed = await checkUnsure(t, { remote: true }, { shareEvidence: true });
  assert.deepEqual([local.isShown, remote.isShown, allowed.isShown], [true, false, true]);
  const strength = ({ relations }) => relations.find(({ from }) => from === 'E0').strength;
  assert.ok(strength(local) > strength(remote));
});

test('a source that agrees weakly leaves a firm verdict firm', async (t) => {
  const { verdict, grounding } = await checkUnsure(t, { remote: true });
  assert.deepEqual([verdict, grounding], ['supported', 'stated']);
});

test('a report that lacks replies is not remembered, so the next review asks again', async () => {
  const memory = new ReviewMemory();
  const document = await readDocument('a.md', 'Whales are fish.');
  const notices = async (language) => {
    const [file] = await reviewDocuments([document], fakeEngine(fakeModels(language)), { memory }, never);
    return file.sentences[0].reports[0].notices.length;
  };
  assert.equal(await notices({ write: async () => ({ text: '', ending: 'refused', usage }) }), 1);
  assert.equal(await notices({}), 0);
});

test('a compared value speaks for the part that is about it, where another has the same digits', async (t) => {
  const text = 'The client sleeps for 30 seconds, and `timeout` defaults to 30 seconds.';
  const { nodes } = await reviewOf(t, text, { exactOnly: true });
  const { parent } = nodes.find(({ kind }) => kind === 'evidence');
  assert.match(nodes.find(({ id }) => id === parent).text, /^timeout/i);
});

test('a known fact that confirms one part does not make the unknown ones a refutation', async () => {
  const text =
    'Whales are mammals. The bay has a pier. The inn has a pond. The town has a mill. The mayor plays golf.';
  const verdictWith = async (fact) =>
    (await new Pipeline(fakeEngine(), { facts: [fact] }).check({ text, passages: ['Tin is soft.'] }, never))
      .verdict;
  assert.equal(await verdictWith({ text: 'Whales are mammals.', value: true }), 'unclear');
  assert.equal(await verdictWith({ text, value: false }), 'refuted');
});

test('a claim of very many sentences gives a report that opens again, and few requests', async (t) => {
  const sentences = (count, sentence) => Array.from({ length: count }, (_, at) => sentence(at)).join(' ');
  const given = { text: sentences(260, (at) => `Go ${at}.`), passages: ['Whales are mammals.'] };
  const { nodes } = parseReport(JSON.stringify(await new Pipeline(fakeEngine(), {}).check(given, never)));
  assert.equal(nodes.flatMap(({ kind, text }) => (kind === 'part' ? text : [])).join(' '), given.text);

  const { evidence } = projectWith(t, { 'notes.txt': 'Whales are mammals.' }, ['notes.txt']);
  const text = `Whales are mammals. ${sentences(40, (at) => `Cats eat ${at} mice.`)}`;
  const { verdict, cost } = await new Pipeline(fakeEngine(), { evidence }).check({ text }, never);
  assert.deepEqual([verdict, cost.requests < 60], ['unclear', true]);
});

test('a value that agrees does not speak for a clause that could not be split off', async (t) => {
  for (const rest of ['and workers never restart', 'but Windows ignores it']) {
    const { verdict, grounding } = await reviewOf(t, `\`timeout\` defaults to 30 seconds ${rest}.`, {
      exactOnly: true,
    });
    assert.deepEqual([verdict, grounding], ['unclear', 'partly-stated'], rest);
  }
});

test('a correction from a private passage is not shown to a remote model beside a public one', async () => {
  const source = async (text, fields) => ({ ...(await givenEvidence([text])), ...fields });
  const evidence = [
    await source('The whale pod has 17 calves.', { kind: 'named' }),
    await source('The whale pod has calves in Hudson Bay.', { kind: 'encyclopedia', private: false }),
  ];
  const prompts: string[] = [];
  const judge = async ({ input }) => (
    prompts.push(input),
    { pTrue: 0.5, source: 'token-probabilities', usage }
  );
  const scoresOf = ({ premise, hypothesis }) => {
    if (premise.includes('Hudson')) return { entail: 0.5, neutral: 0.47, contradict: 0.03 };
    const entail = hypothesis.includes('17') ? 0.999 : 0.0005;
    return { entail, neutral: 0.0005, contradict: 0.9995 - entail };
  };
  const { check } = fakeEngine(
    fakeModels({ remote: true, judge }, { relate: async (pairs) => pairs.map(scoresOf) }),
  );
  const { correction } = await check({ claim: 'The whale pod has 12 calves.', evidence }, {}, never);
  assert.equal(correction, 'The whale pod has 17 calves.');
  assert.ok(prompts.some((input) => input.includes('Hudson')));
  assert.deepEqual(
    prompts.filter((input) => input.includes('17')),
    [],
  );
});
