import assert from 'node:assert/strict';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { readDocument } from '../../src/documents/read.js';
import { describeSummary, summarize } from '../../src/review/summary.js';
import { ReviewMemory } from '../../src/workspace/memory.js';
import type { ReviewOptions } from '../../src/review/options.js';
import { estimateReview } from '../../src/review/size.js';
import { findingKey } from '../../src/review/findings/key.js';
import { reviewDocuments } from '../../src/review/review.js';
import { checkClaim } from '../../src/reasoning/check.js';
import { MaieuticError } from '../../src/core/errors.js';
import type { Verifier } from '../../src/core/ports.js';
import type { CheckRequest } from '../../src/reasoning/request.js';
import { projectWith } from '../evidence/project.js';
import { fakeModels, never, sampleReport } from '../fakes.js';

/** Calls any two sentences a contradiction where their digits differ, as a real verifier does. */
const suspicious: Verifier['relate'] = async (pairs) =>
  pairs.map(({ premise, hypothesis }) =>
    premise.replace(/\D/g, '') === hypothesis.replace(/\D/g, '')
      ? { entail: 0.001, neutral: 0.998, contradict: 0.001 }
      : { entail: 0.0001, neutral: 0.0001, contradict: 0.9998 },
  );

function fakeEngine(fault?: (request: CheckRequest) => Error | undefined, relate = suspicious) {
  const requests: CheckRequest[] = [];
  const check = async (request: CheckRequest) => {
    requests.push(request);
    const error = fault?.(request);
    if (error) throw error;
    const believed = /fish/.test(request.claim)
      ? 'refuted'
      : /mammal/.test(request.claim)
        ? 'supported'
        : 'unclear';
    const verdict = request.triage.kind === 'general' ? believed : 'unverifiable';
    return {
      ...sampleReport(),
      claim: request.claim,
      verdict,
      probability: verdict === 'refuted' ? 0.02 : 0.9,
    } as const;
  };
  return { models: fakeModels({}, { relate }), check, requests };
}

async function review(texts: string[], options: ReviewOptions = {}, engine = fakeEngine(), signal = never) {
  const documents = await Promise.all(texts.map((text, index) => readDocument(`${index}.md`, text)));
  return reviewDocuments(documents, engine, options, signal);
}

const NAMES = 'Ants Bats Cats Dogs Eels Foxes Goats Hares Jays Kites Larks Moles Newts Owls Pigs Rats'.split(
  ' ',
);
const ZOO = NAMES.map((name) => `${name} are fish.`).join('\n');

test('counts every sentence once, and places a finding on the refuted one', async () => {
  const files = await review([
    '# Sea\n\nWhales are mammals. Whales are fish.\n\nSeals sleep upright. Who knew?',
  ]);
  assert.equal(
    describeSummary(summarize(files)),
    '1 finding. 0 of 3 claims confirmed. 1 believed by the model alone, 1 contradicted, 1 doubtful. Sentences: 2 skipped, 0 failed.',
  );
  assert.deepEqual(files[0]!.findings[0]!.range, {
    start: { line: 2, character: 20 },
    end: { line: 2, character: 36 },
  });
});

test('the model has no say about the project, or about an "It" that points nowhere', async () => {
  const engine = fakeEngine();
  await review(['It is a fish.', 'The `fishMode` option is off by default.'], {}, engine);
  assert.deepEqual(engine.requests.map(({ triage }) => triage.kind).sort(), ['needs-evidence', 'project']);
});

test('a fatal fault fails every sentence without being retried for each', async () => {
  const engine = fakeEngine(({ triage }) =>
    triage.kind !== 'general' ? undefined : new MaieuticError('unreachable', 'No server.'),
  );
  const [file] = await review([`${ZOO}\n\nThe default is off.`], {}, engine);
  assert.equal(file!.sentences.filter(({ error }) => error?.message === 'No server.').length, NAMES.length);
  assert.equal(file!.sentences.at(-1)!.reports.length, 1);
  assert.ok(engine.requests.length <= 5);
});

test('one timeout fails one sentence, and is tried again by the next review', async () => {
  const memory = new ReviewMemory();
  const flaky = fakeEngine(({ claim }) =>
    /Bats/.test(claim) ? new MaieuticError('timeout', 'Slow.') : undefined,
  );
  assert.equal(summarize(await review([ZOO], { memory }, flaky)).failed, 1);
  const engine = fakeEngine();
  assert.equal(summarize(await review([ZOO], { memory }, engine)).failed, 0);
  assert.deepEqual(
    engine.requests.map(({ claim }) => claim),
    ['Bats are fish.'],
  );
});

test('after an edit only the changed claim is checked, and counted in the estimate', async () => {
  const memory = new ReviewMemory();
  await review([ZOO], { memory });
  const edited = `\n\n${ZOO.replace('Cats are fish', 'Cats are mammals')}`;
  assert.equal((await estimateReview([await readDocument('0.md', edited)], { memory }, never)).claims, 1);
  const engine = fakeEngine();
  const [file] = await review([edited], { memory }, engine);
  assert.deepEqual(
    engine.requests.map(({ claim }) => claim),
    ['Cats are mammals.'],
  );
  assert.equal(file!.findings[0]!.range.start.line, 2);
});

test('checks the most urgent claim first, and reports findings as they come', async () => {
  const engine = fakeEngine();
  const seen: number[] = [];
  await review(
    [ZOO],
    {
      priority: (_, { start }) => -start.line,
      onProgress: (event) => seen.push(event.review().findings.length),
    },
    engine,
  );
  assert.equal(engine.requests[0]!.claim, 'Rats are fish.');
  assert.deepEqual([seen[0], seen.at(-1)], [1, NAMES.length]);
});

test('stops when aborted', async () => {
  const controller = new AbortController();
  const engine = fakeEngine();
  await assert.rejects(review([ZOO], { onProgress: () => controller.abort() }, engine, controller.signal), {
    name: 'AbortError',
  });
  assert.ok(engine.requests.length < NAMES.length);
});

test('a dismissal survives moving and rewrapping, but not a new assertion', async () => {
  const dismissed = new Set((await review(['Whales are fish.']))[0]!.findings.map(({ key }) => key));
  assert.equal(summarize(await review(['# New\n\nWhales\nare *fish*.'], { dismissed })).findings, 0);
  assert.equal(summarize(await review(['Whales are big fish.'], { dismissed })).findings, 1);
});

const LIMITS = ['The upload limit is 25 MB.', 'The upload limit is 10 MB.\n\nThe upload limit is 10 MB.'];

test('one sentence against two in another file is one finding, on the one', async () => {
  const [odd, usual] = await review(LIMITS);
  assert.deepEqual(usual!.findings, []);
  assert.deepEqual(
    odd!.findings.map(({ rule, related }) => [
      rule,
      related.map(({ path, range }) => `${path}:${range.start.line}`).sort(),
    ]),
    [['contradiction', ['1.md:0', '1.md:2']]],
  );
});

test('a sentence whose refutation was dismissed is not reported as a contradiction', async () => {
  const dismissed = new Set([findingKey('refuted', LIMITS[0])]);
  assert.equal(summarize(await review(LIMITS, { dismissed })).findings, 0);
});

test('unselected text is skipped, but can be contradicted', async () => {
  const [odd, usual] = await review(LIMITS, {
    selected: (path, { end }) => path === '1.md' && end.line === 2,
  });
  assert.match(odd!.sentences[0]!.skipped!, /outside/);
  assert.deepEqual(odd!.findings, []);
  assert.deepEqual(
    usual!.findings.map(({ range, related }) => [range.start.line, related[0]!.path]),
    [[2, '0.md']],
  );
});

test('shards add up to the whole review', async () => {
  const keys = async (options: ReviewOptions) =>
    (await review([ZOO, ...LIMITS], options)).flatMap(({ findings }) => findings.map(({ key }) => key));
  const shards = await Promise.all([1, 2, 3].map((index) => keys({ shard: { index, count: 3 } })));
  assert.ok(shards.every((shard) => shard.length > 0));
  assert.deepEqual(shards.flat().sort(), (await keys({})).sort());
});

test('a failed search for contradictions is an error of the file', async () => {
  const broken = fakeEngine(undefined, () => Promise.reject(new MaieuticError('model-crashed', 'It died.')));
  const files = await review(LIMITS, {}, broken);
  assert.deepEqual(
    files.map(({ error }) => error?.code),
    ['model-crashed', 'model-crashed'],
  );
  assert.match(describeSummary(summarize(files)), /2 files not fully reviewed/);
});

test('documents that disagree give one finding: a contradiction, unless just one is a named source', async (t) => {
  const texts = { 'docs/a.md': 'The upload limit is 10 MB.', 'docs/b.md': 'The upload limit is 25 MB.' };
  const models = fakeModels({}, { relate: suspicious });
  const engine = { models, check: (request) => checkClaim(request, models, {}, never) };
  for (const [sources, expected] of [
    [[], ['b.md', 'contradiction', 'a.md']],
    [['docs'], ['b.md', 'contradiction', 'a.md']],
    [['docs/b.md'], ['a.md', 'refuted', 'b.md']],
  ] as const) {
    const { root, evidence } = projectWith(t, texts, [...sources]);
    const documents = await Promise.all(
      Object.entries(texts).map(([name, text]) => readDocument(join(root, name), text)),
    );
    const nameOf = ({ path }) => relative(join(root, 'docs'), path);
    const files = await reviewDocuments(documents, engine, { evidence }, never);
    assert.deepEqual(
      files.flatMap((file) =>
        file.findings.map(({ rule, related }) => [nameOf(file), rule, ...related.map(nameOf)]),
      ),
      [expected],
    );
  }
});

test('a document that is reviewed alone has the finding, and the key, that it has beside the other', async (t) => {
  const texts = { 'a.md': 'The upload limit is 10 MB.', 'b.md': 'The upload limit is 25 MB.' };
  const { root, evidence } = projectWith(t, texts);
  const models = fakeModels({}, { relate: suspicious });
  const engine = { models, check: (request) => checkClaim(request, models, {}, never) };
  const keys = async (...names: string[]) => {
    const documents = await Promise.all(names.map((name) => readDocument(join(root, name), texts[name])));
    const files = await reviewDocuments(documents, engine, { evidence }, never);
    return files.flatMap(({ findings }) => findings.map(({ key }) => key));
  };
  const together = await keys('a.md', 'b.md');
  assert.match(together.join(), /^contradiction:\w+$/);
  assert.deepEqual([await keys('a.md'), await keys('b.md')], [together, together]);
});

test('a fault of one claim, or one crash under several, leaves the other claims checked', async () => {
  for (const code of ['too-long', 'filtered', 'unusable-answers', 'server-error', 'model-crashed']) {
    const engine = fakeEngine();
    const { check } = engine;
    let underWay = 0;
    let reject;
    const crash = new Promise<never>((_, fail) => (reject = fail));
    engine.check = (request) => {
      if (++underWay === 4) reject(new MaieuticError(code, 'Down.'));
      return underWay <= 4 ? crash : check(request);
    };
    assert.equal(summarize(await review([ZOO], {}, engine)).failed, 4, code);
  }
});

test('a fault that does not pass ends the review early', async () => {
  const engine = fakeEngine(() => new MaieuticError('timeout', 'Slow.'));
  assert.equal(summarize(await review([ZOO], {}, engine)).failed, NAMES.length);
  assert.ok(engine.requests.length < NAMES.length);
});
