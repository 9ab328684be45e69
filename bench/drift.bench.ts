// Plants wrong defaults, limits, names and versions in the docs of real packages, and runs the exact checks.
// Usage: drift [FOLDER of unpacked packages] [--seed N] [--show]. Without a folder it fetches bench/drift/packages.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Positions } from '../src/core/positions.js';
import { readDocument } from '../src/documents/read.js';
import { exactFindings } from '../src/review/findings/exact.js';
import { openEvidence } from '../src/workspace/evidence/project-evidence.js';
import { listFiles } from '../src/workspace/project/files.js';
import { portablePath } from '../src/system/paths.js';
import { fetchPackages } from './drift/packages.js';
import { KINDS, plant, type Plant } from './drift/plant.js';

interface Tally {
  readonly plants: (Plant & { found: boolean; restored: boolean })[];
  untouched: number;
  others: number;
}

export async function run(args: string[]): Promise<void> {
  const options = { seed: { type: 'string', default: '1' }, show: { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const folder = resolve(positionals[0] ?? fetchPackages('.bench/drift'));
  const tallies = new Map<string, Tally>();
  for (const name of readdirSync(folder).sort()) {
    tallies.set(
      name,
      await measure(join(folder, name), Number(values.seed), values.show ? console.log : () => {}),
    );
  }
  const plants = [...tallies.values()].flatMap((tally) => tally.plants);
  const sum = (key: 'untouched' | 'others') =>
    [...tallies.values()].reduce((total, tally) => total + tally[key], 0);
  const share = (some: Tally['plants']) => `${some.filter(({ found }) => found).length}/${some.length}`;
  for (const [name, tally] of tallies) {
    console.log(
      `${name}: found ${share(tally.plants)}; ${tally.others} other findings in ${tally.untouched} sentences`,
    );
  }
  for (const kind of KINDS) console.log(`${kind}: found ${share(plants.filter((one) => one.kind === kind))}`);
  const found = plants.filter((one) => one.found);
  console.log(`found ${share(plants)} (${((100 * found.length) / plants.length).toFixed(1)}%)`);
  console.log(
    `the quick fix restores the original in ${found.filter(({ restored }) => restored).length} of them`,
  );
  console.log(
    `${sum('others')} findings in ${sum('untouched')} untouched sentences (${((200 * sum('others')) / sum('untouched')).toFixed(2)} per 200)`,
  );
}

async function measure(root: string, seed: number, show: (line: string) => void): Promise<Tally> {
  const files = (await listFiles(root)).filter(
    (path) => !/(?:^|\/)(?:tests?|examples?)\//.test(portablePath(root, path)),
  );
  const read = (path: string) => readFileSync(path, 'utf8');
  const code = files
    .filter((path) => /\.(?:[cm]?[jt]s|py|toml|cfg)$|package\.json$/.test(path))
    .map(read)
    .join('\n');
  const isManual = (path: string) =>
    /\.(?:md|rst)$/i.test(path) &&
    !/change|history|news|release|licen|migrat|upgrad/i.test(portablePath(root, path));
  const evidence = openEvidence({ root, sources: [] });
  const random = seededRandom(seed);
  const tally: Tally = { plants: [], untouched: 0, others: 0 };
  for (const path of files.filter(isManual)) {
    const { text, plants } = plant(read(path), code, random);
    const document = await readDocument(path, text);
    const positions = new Positions(text);
    const result = await evidence.checkExactly(document, new AbortController().signal);
    const findings = exactFindings(result, (span) => positions.rangeOf(span));
    const covers = ({ range }: (typeof findings)[number], line: number) =>
      range.start.line <= line && line <= range.end.line;
    const lines = text.split('\n');
    for (const one of plants) {
      const hits = findings.filter(
        (finding) =>
          covers(finding, one.line) && (finding.rule === 'stale-reference') === (one.kind === 'name'),
      );
      tally.plants.push({
        ...one,
        found: hits.length > 0,
        restored: hits.some(({ fix }) => fix?.text === one.from),
      });
      if (hits.length === 0)
        show(`MISSED ${path}:${one.line + 1} ${one.from} -> ${one.to}: ${lines[one.line]}`);
    }
    const others = findings.filter((finding) => !plants.some(({ line }) => covers(finding, line)));
    for (const { range, message } of others)
      show(`OTHER ${path}:${range.start.line + 1} ${message} || ${lines[range.start.line]}`);
    const isTouched = (start: number, end: number) => plants.some(({ line }) => start <= line && line <= end);
    tally.untouched += document.sentences.filter(
      ({ span, role }) =>
        role !== 'heading' &&
        !isTouched(positions.positionAt(span.start).line, positions.positionAt(span.end).line),
    ).length;
    tally.others += others.length;
  }
  evidence.dispose();
  return tally;
}

function seededRandom(seed: number): () => number {
  let state = seed * 7919;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}
