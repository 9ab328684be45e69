// Plants wrong defaults, limits, names and versions in the docs of real packages, and runs the exact checks.
import { readFileSync } from 'node:fs';
import { Positions } from '../../src/core/positions.js';
import { readDocument } from '../../src/documents/read.js';
import { openEvidence } from '../../src/workspace/evidence/project-evidence.js';
import { listFiles } from '../../src/workspace/project/files.js';
import { portablePath } from '../../src/system/paths.js';
import { covers, findingsIn } from './findings.js';
import { fetchPackage, TO_PLANT_IN } from './packages.js';
import { KINDS, plant, type Plant } from './plant.js';

interface Tally {
  readonly plants: (Plant & { found: boolean; restored: boolean })[];
  untouched: number;
  others: number;
}

export async function reportPlanted(
  packages: string,
  seed: number,
  show: (line: string) => void,
): Promise<void> {
  const tallies = new Map<string, Tally>();
  for (const one of TO_PLANT_IN)
    tallies.set(one.package, await measure(fetchPackage(one, packages), seed, show));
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
  console.log(
    `planted faults: found ${share(plants)} (${((100 * found.length) / plants.length).toFixed(1)}%)`,
  );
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
    const findings = await findingsIn(document, evidence);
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
