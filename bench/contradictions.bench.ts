// `npm run bench -- contradictions DATA_FOLDER [--context ROWS]`: labelled pairs, each written into a document.
// `npm run bench -- contradictions --documents FILE...`: every finding in published documents, to be read.
// `npm run bench -- contradictions --scale`: time for 1,000 claims against 100.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { readDocument } from '../src/documents/read.js';
import { createEngine, type Engine } from '../src/workspace/engine/engine.js';
import type { ReviewOptions } from '../src/review/options.js';
import { reviewDocuments } from '../src/review/review.js';
import { describeDetection } from './detection.js';
import { contradictionPairs } from './evidence/sets.js';

type Row = ReturnType<typeof contradictionPairs>[number];

const signal = new AbortController().signal;

export async function run(args: string[], engine: Engine = createEngine({}, {})): Promise<void> {
  const flag = { type: 'boolean' } as const;
  const options = { documents: flag, scale: flag, context: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.documents) await readFindings(engine, positionals);
  else if (values.scale) await measureScale(engine);
  else if (positionals[0]) {
    const heldOut = contradictionPairs(positionals[0]).filter(({ isHeldOut }) => isHeldOut);
    const step = values.context ? Math.ceil(heldOut.length / Number(values.context)) : 1;
    await measure(
      engine,
      heldOut.filter((_, index) => index % step === 0),
      step > 1,
    );
  } else throw new Error('Give the data folder, --documents FILE... or --scale.');
  engine.dispose();
}

async function review(engine: Engine, path: string, text: string, options: ReviewOptions = {}) {
  const document = await readDocument(path, text);
  const [file] = await reviewDocuments([document], engine, { ...options, rules: ['contradiction'] }, signal);
  if (file!.error) throw new Error(file!.error.message);
  return file!;
}

/** A pair counts as found where one finding points at both of its sentences. */
async function measure(engine: Engine, rows: readonly Row[], withContext: boolean) {
  const outcomes = [];
  for (const row of rows) {
    const text = [withContext ? row.context : '', row.a, row.b].join('\n\n');
    const { findings } = await review(engine, 'pair.md', text, { selected: (_, { end }) => end.line === 4 });
    const found = findings.some(({ related }) => related.some(({ range }) => range.start.line === 2));
    outcomes.push({ found, wanted: row.contradict });
  }
  console.log(describeDetection(outcomes));
}

async function readFindings(engine: Engine, paths: readonly string[]) {
  let [sentences, findings] = [0, 0];
  for (const path of paths) {
    const file = await review(engine, path, readFileSync(path, 'utf8'));
    sentences += file.sentences.length;
    findings += file.findings.length;
    for (const { range, message } of file.findings) {
      const sentence = file.sentences.find((other) => JSON.stringify(other.range) === JSON.stringify(range));
      console.log(`${path}:${range.start.line + 1} ${sentence?.text}\n  ${message}`);
    }
  }
  console.log(`${findings} findings in ${sentences} sentences of ${paths.length} files`);
}

/** Retrieval, the verifier and the joint solve. One claim in twenty contradicts an earlier one. */
async function measureScale(cached: Engine) {
  cached.dispose();
  const engine = createEngine({ cache: false }, {});
  const name = (index: number) =>
    index.toString(20).replace(/./g, (digit) => `${'bcdfghjklmnpqrstvwxz'[parseInt(digit, 20)]}o`);
  const time = async (claims: number) => {
    const subjects = Array.from({ length: claims }, (_, index) => (index % 10 === 9 ? index >> 1 : index));
    const text = subjects
      .map((subject, index) => `The ${name(subject + 20)} upload limit is ${index + 2} MB.`)
      .join('\n\n');
    const start = performance.now();
    const { findings } = await review(engine, 'limits.md', text);
    return { claims, findings: findings.length, milliseconds: Math.round(performance.now() - start) };
  };
  await time(100);
  const [small, large] = [await time(100), await time(1000)];
  console.log(small, large, `${(large.milliseconds / small.milliseconds).toFixed(1)} times as long`);
  engine.dispose();
}
