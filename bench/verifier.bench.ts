// The 8-bit build against the fp32 build of the same graph and a stock 8-bit export, all batched alike, taking turns.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { TOKENIZER_FILE } from '../src/models/onnx/files.js';
import { floatArithmetic } from '../src/models/verifier/float-arithmetic.js';
import { integerArithmetic } from '../src/models/verifier/integer-arithmetic.js';
import { loadScorer, type Scorer } from '../src/models/verifier/scorer.js';
import { createPairTokenizer } from '../src/models/verifier/tokenizer.js';
import type { Pair, PairScores } from '../src/core/ports.js';
import { withBuild } from './verifier/builds.js';
import { loadStock } from './verifier/stock.js';

const LABELS = { entailment: 'entail', neutral: 'neutral', contradiction: 'contradict' } as const;
const rowSchema = z.object({
  premise: z.string(),
  hypothesis: z.string(),
  label: z.enum(['entailment', 'neutral', 'contradiction']),
});
type Row = z.infer<typeof rowSchema>;
/** The first is the one that the others are compared with. */
type Builds = Record<string, Scorer>;

const USAGE = `Usage: npm run bench -- verifier DATA_FOLDER [--stock FILE.onnx] [--pairs N] [--passages N]
  DATA_FOLDER holds pairs/mnli.jsonl, and bench/verifier/export-stock.py writes FILE.onnx`;

const PASSAGE_TOKENS = 400;
/** The builds alternate this often, so that both meet the same load on the machine. */
const ROUNDS = 8;
const { signal } = new AbortController();

export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const options = {
    stock: text,
    pairs: { ...text, default: 'Infinity' },
    passages: { ...text, default: '16' },
  };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [[dataFolder], count] = [positionals, Number(values.passages)];
  if (!dataFolder) {
    console.error(USAGE);
    process.exit(2);
  }
  const lines = (await readFile(join(dataFolder, 'pairs/mnli.jsonl'), 'utf8')).trim().split('\n');
  const rows = lines.map((line) => rowSchema.parse(JSON.parse(line)));

  await withBuild(floatArithmetic, (floatFolder) =>
    withBuild(integerArithmetic, async (folder) => {
      const tokenize = createPairTokenizer(JSON.parse(await readFile(join(folder, TOKENIZER_FILE), 'utf8')));
      const length = (pair: Pair): number => tokenize(pair).length;
      const builds = {
        fp32: await loadScorer(floatFolder),
        int8: await loadScorer(folder),
        ...(values.stock && { 'stock int8': await loadStock(values.stock, folder) }),
      };
      for (const score of Object.values(builds)) await score(rows.slice(0, 4), signal);

      await compare(
        'Short pairs',
        builds,
        rows.slice(0, Number(values.pairs)).toSorted((a, b) => length(a) - length(b)),
        length,
      );
      const passages = rows.slice(0, count).map((row) => bury(row, rows.slice(count), length));
      await compare('Passages', builds, passages, length);
    }),
  );
}

/** Puts unrelated premises before a row's own until the pair is as long as a passage. */
function bury(row: Row, others: Row[], length: (pair: Pair) => number): Row {
  return others.reduce((passage, other) => {
    const longer = { ...passage, premise: `${other.premise} ${passage.premise}` };
    return length(passage) < PASSAGE_TOKENS - 10 && length(longer) <= PASSAGE_TOKENS + 10 ? longer : passage;
  }, row);
}

async function compare(
  title: string,
  builds: Builds,
  rows: Row[],
  length: (pair: Pair) => number,
): Promise<void> {
  const runs = Object.entries(builds).map(([name, score]) => ({
    name,
    score,
    scores: [] as PairScores[],
    wall: 0,
    cpu: 0,
  }));
  const size = Math.ceil(rows.length / ROUNDS);
  for (let start = 0; start < rows.length; start += size) {
    for (const build of runs) {
      const [began, before] = [performance.now(), process.cpuUsage()];
      build.scores.push(...(await build.score(rows.slice(start, start + size), signal)));
      const { user, system } = process.cpuUsage(before);
      build.wall += (performance.now() - began) / 1e3;
      build.cpu += (user + system) / 1e6;
    }
  }

  const reference = runs[0]!;
  const mean = (measure: (row: Row, at: number) => number | boolean): number =>
    rows.reduce((sum, row, at) => sum + Number(measure(row, at)), 0) / rows.length;
  const round = (value: number, digits = 1): number => Number(value.toFixed(digits));
  console.log(`${title}: ${rows.length} of ${round(mean(length))} tokens on average`);
  const table = runs.map(({ name, scores, wall, cpu }) => [
    name,
    {
      'pairs/s': round(rows.length / wall),
      speed: round(reference.wall / wall, 2),
      'CPU ms/pair': round((1e3 * cpu) / rows.length),
      'speed by CPU': round(reference.cpu / cpu, 2),
      'accuracy %': round(100 * mean((row, at) => best(scores[at]!) === LABELS[row.label])),
      'same label %': round(100 * mean((_, at) => best(scores[at]!) === best(reference.scores[at]!))),
      'mean shift': round(
        mean((_, at) => shift(scores[at]!, reference.scores[at]!)),
        4,
      ),
    },
  ]);
  console.table(Object.fromEntries(table));
}

function best(scores: PairScores): keyof PairScores {
  return Object.values(LABELS).reduce((a, b) => (scores[b] > scores[a] ? b : a));
}

function shift(a: PairScores, b: PairScores): number {
  return Math.max(...Object.values(LABELS).map((label) => Math.abs(a[label] - b[label])));
}
