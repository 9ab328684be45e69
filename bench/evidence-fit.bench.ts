// `npm run bench -- evidence-fit DATA_FOLDER`: fits the one calibration of the reader, on the rows that are not held out.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cleanClaim } from '../src/claims/clean.js';
import { partsOf } from '../src/claims/parts.js';
import { cosine } from '../src/evidence/ranking/cosine.js';
import { rankPassages } from '../src/evidence/ranking/rank.js';
import { chancesOf, type Chances, type Weights } from '../src/evidence/reading/calibration.js';
import { measurePair } from '../src/evidence/reading/pair.js';
import { measureWindows } from '../src/evidence/reading/read.js';
import type { Signals } from '../src/evidence/reading/signals.js';
import weights from '../src/evidence/reading/weights.json' with { type: 'json' };
import { MOST_PASSAGES } from '../src/evidence/reading/window.js';
import { givenEvidence } from '../src/evidence/sources/given.js';
import { withoutConnective } from '../src/language/reference.js';
import { createEngine } from '../src/workspace/engine/engine.js';
import { openEvidence } from '../src/workspace/evidence/project-evidence.js';
import { contradictionPairs, rowsOf, SETS, writePages } from './evidence/sets.js';

interface Example extends Record<keyof Chances, boolean | null> {
  readonly parts: readonly Signals[];
  /** Each set counts alike, whatever its size. */
  readonly weight: number;
}

const { signal } = new AbortController();

export async function run([folder]: string[]): Promise<void> {
  if (!folder) throw new Error('Usage: npm run bench -- evidence-fit DATA_FOLDER');
  const examples = await measureAll(folder);
  const fitted = { stated: fit('stated', examples), contradicted: fit('contradicted', examples) };
  const file = join(import.meta.dirname, '../src/evidence/reading/weights.json');
  await writeFile(file, `${JSON.stringify(fitted, null, 2)}\n`);
  console.log(fitted);
}

async function measureAll(folder: string): Promise<Example[]> {
  const { models, dispose } = createEngine({}, {});
  const pages = openEvidence({ root: null, sources: [writePages(folder)] });
  const examples: Example[] = [];
  for (const set of SETS) {
    const rows = rowsOf(folder, set).filter(({ isHeldOut, isTwin }) => !isHeldOut && !isTwin);
    console.error(`${set}: ${rows.length} rows`);
    for (const { claim, evidence, gold, stated, contradicted } of rows) {
      const [source] = evidence
        ? [await givenEvidence([evidence])]
        : await pages.search(claim, undefined, signal);
      const read = [];
      for (const part of partsOf(cleanClaim(claim))) {
        const ranked = await rankPassages(part, source!.passages, MOST_PASSAGES, models.embedder, signal);
        if (ranked.length > 0)
          read.push(await measureWindows(part, ranked, source!.passages, models.verifier, signal));
      }
      // Where the deciding sentence was not found, the label says only what the premise cannot show.
      const isFound =
        !gold || read.some(({ premise }) => gold.some((one) => premise.includes(one.slice(0, 50))));
      const known = (label: boolean | null): boolean | null => (label && !isFound ? null : label);
      const parts = read.map(({ signals }) => signals);
      examples.push({
        parts,
        stated: known(stated),
        contradicted: known(contradicted),
        weight: 1 / rows.length,
      });
    }
  }
  const pairs = contradictionPairs(folder).filter(({ isHeldOut }) => !isHeldOut);
  for (const { a, b, contradict } of pairs) {
    const [premise, statement] = [withoutConnective(a), withoutConnective(b)];
    const vectors = await models.embedder.embed([premise, statement], signal);
    const pair = { premise, statement, likeness: cosine(vectors[0]!, vectors[1]!) };
    const parts = [await measurePair(pair, models.verifier, signal)];
    examples.push({ parts, stated: null, contradicted: contradict, weight: 1 / pairs.length });
  }
  pages.dispose();
  dispose();
  return examples.filter(({ parts }) => parts.length > 0);
}

const STEPS = 1500;
const PULL_TO_ZERO = 0.001;

/** A claim is stated if every part is, and contradicted if any is. Gradient descent with AdaGrad's steps. */
function fit(side: keyof Chances, examples: readonly Example[]): Weights[keyof Chances] {
  const names = Object.keys(weights[side]) as ('bias' | keyof Signals)[];
  const own = Object.fromEntries(names.map((name) => [name, 0])) as Record<(typeof names)[number], number>;
  const squares = names.map(() => 1e-9);
  const sign = side === 'stated' ? 1 : -1;
  for (let step = 0; step < STEPS; step++) {
    const slopes = names.map((name) => (name === 'bias' ? 0 : 2 * PULL_TO_ZERO * own[name]));
    for (const { parts, weight, [side]: label } of examples) {
      if (label === null) continue;
      const chances = parts.map((signals) => chancesOf(signals, { stated: own, contradicted: own })[side]);
      const holds = chances.map((chance) => (side === 'stated' ? chance : 1 - chance));
      const all = holds.reduce((product, chance) => product * chance);
      const pull = weight * sign * (label === (side === 'stated') ? -1 : all / (1 - all));
      for (const [at, name] of names.entries())
        for (const [part, signals] of parts.entries())
          slopes[at]! += pull * (1 - holds[part]!) * (name === 'bias' ? 1 : signals[name]);
    }
    for (const [at, name] of names.entries()) {
      squares[at]! += slopes[at]! ** 2;
      own[name] -= (0.2 * slopes[at]!) / Math.sqrt(squares[at]!);
    }
  }
  return { ...own, ...Object.fromEntries(names.map((name) => [name, Number(own[name].toFixed(3))])) };
}
