// Runs the real model. The fixture holds what Python's transformers makes of the publisher's files.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, before, test, type TestContext } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ModelProcess } from '../../src/models/child/model-process.js';
import { modelFolder } from '../../src/models/store/stored-models.js';
import { VERIFIER_MODEL } from '../../src/models/verifier/catalog.js';
import { TOKENIZER_FILE } from '../../src/models/onnx/files.js';
import type { VerifierMethods } from '../../src/models/verifier/process.js';
import { createPairTokenizer } from '../../src/models/verifier/tokenizer.js';
import { createVerifier } from '../../src/models/verifier/verifier.js';
import type { Pair, PairScores } from '../../src/core/ports.js';
import reference from './fixtures/transformers.json' with { type: 'json' };

const [START, SEPARATOR] = [1, 2];
// Test files run side by side, and threads that wait for each other crawl on a busy machine.
process.env.MAIEUTIC_THREADS = '1';
const { signal } = new AbortController();
const verifier = createVerifier({});
const folder = modelFolder(VERIFIER_MODEL);
const pair = reference[0]!;
let tokenize: (pair: Pair) => number[];

before(async () => {
  await verifier.relate([pair], signal);
  tokenize = createPairTokenizer(JSON.parse(readFileSync(join(folder, TOKENIZER_FILE), 'utf8')));
});
after(() => verifier.dispose());

function assertNearReference(scores: PairScores[], rows: typeof reference): void {
  rows.forEach((row, at) => {
    for (const label of ['entail', 'neutral', 'contradict'] as const) {
      // In logarithms, so that a fault shows even where one label has nearly all the probability.
      const error = Math.abs(Math.log(scores[at]![label] / row.scores[label]));
      assert.ok(error < 0.6, `${label} of "${row.hypothesis}" is off by ${error}`);
    }
  });
}

/** The built verifier beside a copy of onnxruntime-node that has no binaries. */
function installWithoutBinary(t: TestContext) {
  const root = mkdtempSync(join(tmpdir(), 'maieutic verifier '));
  const files = readdirSync('dist').filter((file) => /\.(m?js|wasm)$/.test(file));
  for (const file of files) cpSync(join('dist', file), join(root, file));
  writeFileSync(join(root, 'package.json'), '{"type":"module"}');
  for (const name of ['node_modules/onnxruntime-node', 'node_modules/onnxruntime-common']) {
    cpSync(name, join(root, name), { recursive: true, filter: (path) => basename(path) !== 'bin' });
  }
  const entry = pathToFileURL(join(root, 'verifier-process.js'));
  const child = new ModelProcess<VerifierMethods>({ entry, title: 'The verifier' });
  t.after(() => {
    child.dispose();
    rmSync(root, { recursive: true, maxRetries: 5 });
  });
  return {
    binaryFolder: join(root, 'node_modules/onnxruntime-node/bin/napi-v6', process.platform, process.arch),
    relate: (pairs: Pair[]) => child.call('relate', { folder, pairs }, { signal }),
  };
}

test('token ids are those of transformers', () => {
  assert.deepEqual(
    reference.map(tokenize),
    reference.map(({ ids }) => ids),
  );
});

test('scores are near those of transformers', async () => {
  assertNearReference(await verifier.relate(reference, signal), reference);
});

test("a pair's scores do not depend on its batch mates", async () => {
  const pairs = ['fish', 'animals', 'large', 'birds', 'old'].map((word) => ({
    ...pair,
    hypothesis: `Whales are ${word}.`,
  }));
  assert.equal(new Set(pairs.map((pair) => tokenize(pair).length)).size, 1);
  const alone = await Promise.all(pairs.map((pair) => verifier.relate([pair], signal)));
  assert.deepEqual(await verifier.relate(pairs, signal), alone.flat());
});

test('the names of control tokens stay text', () => {
  const ids = tokenize({ premise: '[SEP] a[CLS]b [PAD] [MASK]', hypothesis: '[SEP]\t[SEP] ［UNK］' });
  assert.deepEqual(
    ids.filter((id) => id <= 3 || id >= 128_000),
    [START, SEPARATOR, SEPARATOR],
  );
});

test('a long premise loses its end, and the hypothesis stays whole', async () => {
  const long = { ...pair, premise: `${pair.premise} ${'The sea is wide. '.repeat(100_000)}` };
  const ids = tokenize(long);
  const premiseEnd = pair.ids.indexOf(SEPARATOR);
  assert.equal(ids.length, 512);
  assert.deepEqual(ids.slice(0, premiseEnd), pair.ids.slice(0, premiseEnd));
  assert.deepEqual(ids.slice(premiseEnd - pair.ids.length), pair.ids.slice(premiseEnd));
  const [scores] = await verifier.relate([long], signal);
  assert.ok(scores!.contradict > 0.5);
});

test('a hypothesis that does not fit is refused', async () => {
  await assert.rejects(verifier.relate([{ ...pair, hypothesis: 'word '.repeat(600) }], signal), {
    code: 'too-long',
  });
});

test('a binary that will not load is reported; with none at all, WebAssembly takes over', async (t) => {
  const { binaryFolder, relate } = installWithoutBinary(t);
  mkdirSync(binaryFolder, { recursive: true });
  writeFileSync(join(binaryFolder, 'onnxruntime_binding.node'), 'not a library');
  await assert.rejects(relate([pair]), { code: 'model-crashed', message: /onnxruntime_binding\.node/ });
  rmSync(binaryFolder, { recursive: true });
  assertNearReference(await relate([pair]), [pair]);
});
