// `npm run bench -- contradictions DATA_FOLDER [--fit] [--context ROWS]`: labelled pairs, each written into a document.
// `npm run bench -- contradictions --documents FILE...`: every finding in published documents, to be read.
// `npm run bench -- contradictions --scale`: time for 1,000 claims against 100.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { withoutConnective } from '../src/language/reference.js';
import { bothWays } from '../src/review/contradictions/conflicts.js';
import { probabilityOf, signsOf, WEIGHTS, type Signs } from '../src/review/contradictions/signs.js';
import { readDocument } from '../src/documents/read.js';
import { createEngine, type Engine } from '../src/workspace/engine/engine.js';
import type { ReviewOptions } from '../src/review/options.js';
import { reviewDocuments } from '../src/review/review.js';
import { describeDetection } from './detection.js';

interface Row {
  readonly context: string;
  readonly a: string;
  readonly b: string;
  readonly contradict: boolean;
}

const signal = new AbortController().signal;
const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

export async function run(args: string[], engine: Engine = createEngine({}, {})): Promise<void> {
  const flag = { type: 'boolean' } as const;
  const options = { fit: flag, documents: flag, scale: flag, context: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.documents) await readFindings(engine, positionals);
  else if (values.scale) await measureScale(engine);
  else if (positionals[0]) {
    const { fitting, heldOut } = readHalves(positionals[0]);
    const step = Math.ceil(heldOut.length / Number(values.context));
    if (values.fit) await fit(engine, fitting);
    else if (values.context)
      await measure(
        engine,
        'held out, with context',
        heldOut.filter((_, index) => index % step === 0),
        true,
      );
    else {
      await measure(engine, 'held out', heldOut, false);
      await measure(engine, 'used for fitting', fitting, false);
    }
  } else throw new Error('Give the data folder, --documents FILE... or --scale.');
  engine.dispose();
}

/** Rows about one text stay together, and texts go to the halves in turn. */
function readHalves(folder: string): { fitting: Row[]; heldOut: Row[] } {
  const lines = readFileSync(join(folder, 'pairs/contradictions.jsonl'), 'utf8').trim().split('\n');
  const rows: Row[] = lines.map((line) => JSON.parse(line));
  const halves: [Row[], Row[]] = [[], []];
  let text = 0;
  rows.forEach((row, index) => {
    if (!row.context && rows[index - 1]?.context) text++;
    halves[text % 2]!.push(row);
  });
  return { fitting: halves[0], heldOut: halves[1] };
}

async function review(engine: Engine, path: string, text: string, options: ReviewOptions = {}) {
  const document = await readDocument(path, text);
  const [file] = await reviewDocuments([document], engine, { ...options, rules: ['contradiction'] }, signal);
  if (file!.error) throw new Error(file!.error.message);
  return file!;
}

/** A pair counts as found where one finding points at both of its sentences. */
async function measure(engine: Engine, name: string, rows: readonly Row[], withContext: boolean) {
  const outcomes = [];
  for (const row of rows) {
    const text = [withContext ? row.context : '', row.a, row.b].map(oneLine).join('\n\n');
    const { findings } = await review(engine, 'pair.md', text, { selected: (_, { end }) => end.line === 4 });
    const found = findings.some(({ related }) => related.some(({ range }) => range.start.line === 2));
    outcomes.push({ found, wanted: row.contradict });
  }
  console.log(`${name}: ${describeDetection(outcomes)}`);
}

/** Logistic regression with a slight pull towards zero, by gradient descent. */
async function fit(engine: Engine, rows: readonly Row[]) {
  const texts = rows.map(
    ({ a, b }) => [withoutConnective(oneLine(a)), withoutConnective(oneLine(b))] as const,
  );
  const scores = await engine.models.verifier.relate(
    texts.flatMap(([a, b]) => bothWays(a, b)),
    signal,
  );
  const signs = texts.map(([a, b], index) => signsOf(a, b, scores.slice(2 * index, 2 * index + 2)));
  const names = Object.keys(WEIGHTS) as (keyof Signs)[];
  const weights = Object.fromEntries(names.map((name) => [name, 0])) as typeof WEIGHTS;
  for (let round = 0; round < 300; round++) {
    for (const name of names) {
      let [slope, curvature] = name === 'always' ? [0, 0] : [2 * weights[name], 2];
      signs.forEach((row, index) => {
        const p = probabilityOf(row, weights);
        slope += (p - Number(rows[index]!.contradict)) * row[name];
        curvature += p * (1 - p) * row[name] ** 2;
      });
      weights[name] -= slope / curvature;
    }
  }
  console.log(Object.fromEntries(names.map((name) => [name, Number(weights[name].toFixed(2))])));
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
