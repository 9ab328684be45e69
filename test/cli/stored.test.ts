import assert from 'node:assert/strict';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { reviewProject } from '../../src/cli/review/project.js';
import { reviewProjects } from '../../src/cli/review/projects.js';
import { StoredReview } from '../../src/cli/review/stored.js';
import { readDocument } from '../../src/documents/read.js';
import { DEFAULT_PROFILE } from '../../src/reasoning/calibration/profile.js';
import { saveProfile } from '../../src/workspace/engine/profiles.js';
import { fakeEngine, never } from '../fakes.js';
import { folderWith } from '../folder.js';
import { completion, whaleService } from '../services/stand-in.js';
import { terminal } from './terminal.js';

async function reviewer(t, files, handle?) {
  const { cwd, server, start, finish } = await terminal(
    t,
    { '.maieutic.json': '{"version": 1}', ...files },
    handle,
  );
  const review = async (...args) => {
    const run = await finish(start('review', 'a.md', '--method', 'direct', '--format', 'json', ...args));
    return { status: run.status, ...JSON.parse(run.stdout).files[0] };
  };
  const answers = join(cwd, 'cache/answers');
  /** So that only a stored review can spare the model a request. */
  const forgetAnswers = () => rmSync(join(answers, 'language'), { recursive: true, force: true });
  return { cwd, server, review, forgetAnswers, stored: join(answers, 'reviews/v1') };
}

/** The steps of a review of a.md, so that something can happen between them. */
async function stepsOf(t, files, command: object = { exactOnly: true }) {
  const root = folderWith(t, files);
  process.env.MAIEUTIC_CACHE = folderWith(t, {});
  const path = join(root, 'a.md');
  const inputs = [{ path, document: await readDocument(path, files['a.md']) }];
  const open = () => StoredReview.of({ inputs, command, scope: { root, sources: [] }, facts: [] }, never);
  const review = async (stored) => {
    const review = await reviewProject(stored.job, fakeEngine(), undefined, never);
    await stored.keep(review, never);
    return review.reviews[0];
  };
  return { root, inputs, open, review, recall: async () => (await (await open()).recall())?.reviews[0] };
}

test('an unchanged review is given again at no cost, and its text is not on the disk', async (t) => {
  const { server, review, forgetAnswers, stored } = await reviewer(t, { 'a.md': 'Whales are fish.' });
  const first = await review();
  const asked = server.posts.length;
  forgetAnswers();
  const second = await review();
  assert.deepEqual([second.status, second.findings, server.posts.length], [1, first.findings, asked]);
  assert.equal(second.sentences[0].reports[0].cost.requests, 0);
  const [shard] = readdirSync(stored);
  assert.doesNotMatch(readFileSync(join(stored, shard), 'utf8'), /Whales/);

  await review('--no-cache');
  assert.ok(server.posts.length > asked);
});

test('a stored review gives way to an edit, a dismissal, an option and damage', async (t) => {
  const { cwd, review, stored } = await reviewer(t, { 'a.md': 'Whales are mammals.' });
  assert.equal((await review()).status, 0);
  writeFileSync(join(cwd, 'a.md'), 'Whales are fish.');
  const { status, findings } = await review();
  assert.deepEqual([status, (await review('--exact-only')).status], [1, 0]);
  for (const shard of readdirSync(stored)) {
    const path = join(stored, shard);
    writeFileSync(path, readFileSync(path, 'utf8').replace(/.{9}"\]/g, 'AAAAAAAAA"]'));
  }
  assert.deepEqual((await review()).findings, findings);
  writeFileSync(join(cwd, '.maieutic.json'), JSON.stringify({ version: 1, dismissed: [findings[0].key] }));
  assert.equal((await review()).dismissed, 1);
});

test('a stored review gives way to a change in the code, and to a folder that holds no file', async (t) => {
  const { cwd, review } = await reviewer(t, {
    'a.md': '`MAX_RETRIES` defaults to 3.\n\nSee [the plans](plans/).',
    'retry.js': 'export const MAX_RETRIES = 3;',
  });
  const rules = async () => (await review('--exact-only')).findings.map(({ rule }) => rule);
  assert.deepEqual(await rules(), ['stale-reference']);
  mkdirSync(join(cwd, 'plans'));
  assert.deepEqual(await rules(), []);
  writeFileSync(join(cwd, 'retry.js'), 'export const MAX_RETRIES = 4;');
  assert.deepEqual(await rules(), ['refuted']);
});

test('a review that failed is not stored', async (t) => {
  let isDown = true;
  const { review, stored } = await reviewer(t, { 'a.md': 'Whales are fish.' }, (request) =>
    isDown ? { status: 401, body: {} } : whaleService(request),
  );
  assert.deepEqual([(await review()).status, existsSync(stored)], [2, false]);
  isDown = false;
  assert.equal((await review()).status, 1);
});

test('a stored review gives way to a file of the same size and times, in a folder that is moved in', async (t) => {
  const { cwd, review } = await reviewer(t, { 'a.md': '`MAX_RETRIES` defaults to 3.', '.gitignore': 'next' });
  const paths = ['src', 'next'].map((folder) => join(cwd, folder, 'retry.js'));
  // A clock that is too fine for this makes the case harmless.
  for (let tries = 0; tries < 100; tries++) {
    for (const path of paths) {
      rmSync(path, { force: true });
      mkdirSync(dirname(path), { recursive: true });
    }
    paths.forEach((path, at) => writeFileSync(path, `export const MAX_RETRIES = ${3 + at};`));
    if (new Set(paths.map((path) => statSync(path).ctimeMs)).size === 1) break;
  }
  assert.equal((await review('--exact-only')).status, 0);
  rmSync(join(cwd, 'src'), { recursive: true });
  renameSync(join(cwd, 'next'), join(cwd, 'src'));
  assert.equal((await review('--exact-only')).status, 1);
});

test('a file that comes and goes during a review has no say in the stored one', async (t) => {
  const { root, open, review, recall } = await stepsOf(t, { 'a.md': '`MAX_RETRIES` defaults to 3.' });
  const stored = await open();
  writeFileSync(join(root, 'retry.js'), 'export const MAX_RETRIES = 4;');
  await review(stored);
  rmSync(join(root, 'retry.js'));
  assert.deepEqual((await recall()).findings, []);
});

test('a review is not stored where a folder was away meanwhile', async (t) => {
  const { root, open, review, recall } = await stepsOf(t, {
    'a.md': '`MAX_RETRIES` defaults to 3.',
    'src/retry.js': 'export const MAX_RETRIES = 4;',
  });
  const stored = await open();
  renameSync(join(root, 'src'), join(root, 'away'));
  await review(stored);
  renameSync(join(root, 'away'), join(root, 'src'));
  assert.equal(await recall(), undefined);
});

test('a review is not stored where a profile was fitted meanwhile', async (t) => {
  const command = { baseUrl: 'http://127.0.0.1:1/v1', model: 'm' };
  const { open, review, recall } = await stepsOf(t, { 'a.md': '# Whales' }, command);
  const stored = await open();
  const profile = await saveProfile('m', { ...DEFAULT_PROFILE, threshold: 0.99 });
  await review(stored);
  rmSync(profile);
  assert.equal(await recall(), undefined);
  await review(await open());
  assert.ok(await recall());
});

test('a review is not stored where the reader of a PDF failed, but is where the PDF is at fault', async (t) => {
  const { open, review, recall } = await stepsOf(t, {
    'a.md': 'Whales are fish, says [the survey](survey.pdf).',
    'survey.pdf': 'No PDF.',
  });
  const crash = t.mock.method(Worker.prototype, 'postMessage', () => assert.fail('Out of memory'));
  await review(await open());
  assert.deepEqual([crash.mock.callCount(), await recall()], [1, undefined]);
  crash.mock.restore();
  await review(await open());
  assert.ok(await recall());
});

test('a review is not stored where the clock cut a parse short', async (t) => {
  const { open, review, recall } = await stepsOf(t, {
    'a.md': '`MAX_RETRIES` defaults to 3.',
    'retry.js': `export const MAX_RETRIES = 4;\n${'retry(1 + 2);\n'.repeat(100)}`,
  });
  let now = performance.now();
  const sleep = t.mock.method(performance, 'now', () => (now += 60_000));
  const hurried = await review(await open());
  sleep.mock.restore();
  assert.deepEqual([hurried.findings, await recall()], [[], undefined]);
  assert.equal((await review(await open())).findings.length, 1);
});

test('a review is not stored where a reply had no answer in it, though no report tells of that', async (t) => {
  let referent = '...';
  const { review } = await reviewer(t, { 'a.md': '# Whales\n\nThey are fish.' }, (request) =>
    /refer to/.test(request.body.messages[0].content) ? completion(referent) : whaleService(request),
  );
  assert.equal((await review()).status, 0);
  referent = 'Whales';
  assert.equal((await review()).status, 1);
});

test('a review is stored for one Node, and not by a program that runs from its sources', async (t) => {
  const { inputs, open, review, recall } = await stepsOf(t, { 'a.md': 'Whales are fish.' });
  await reviewProjects(inputs, { exactOnly: true }, undefined, never);
  assert.deepEqual(readdirSync(process.env.MAIEUTIC_CACHE), []);
  await review(await open());
  assert.ok(await recall());
  const { version } = process;
  t.after(() => Object.defineProperty(process, 'version', { value: version }));
  Object.defineProperty(process, 'version', { value: 'v99.0.0' });
  assert.equal(await recall(), undefined);
});
