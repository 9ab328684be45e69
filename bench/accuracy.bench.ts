// Accuracy through the built command. Answers are cached, so an interrupted run resumes where it was.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { calibrate } from '../src/reasoning/calibration/fit.js';
import { DEFAULT_PROFILE, GIVEN_TREE_PROFILE } from '../src/reasoning/calibration/profile.js';
import { ablate } from './accuracy/ablations.js';
import { checkSet, type Checked, loadSet, SETS } from './accuracy/sets.js';
import { reliabilityPlot } from './accuracy/plot.js';
import { accuracyTable, costTable } from './accuracy/tables.js';

const USAGE = `Usage: npm run bench -- accuracy DATA_FOLDER [OPTIONS] [-- OPTIONS OF maieutic check]
  --sets A,B      of ${Object.keys(SETS).join(', ')} (default: all)
  --methods A,B   default: maieutic
  --limit N[,M]   the first N rows of each set, or of each in turn
  --cost N        also check N rows of each set with no cache, and print what they cost (default: 3)
  --fit FILE      fit one profile to all the sets, write it to FILE, and print cross-validated figures
  --ablate        with --fit, also the figures without each part of the tree
  --plot FILE     write a reliability plot as SVG`;

export async function run(args: string[]) {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      sets: text,
      methods: text,
      limit: text,
      cost: text,
      fit: text,
      ablate: { type: 'boolean' },
      plot: text,
    },
  });
  const [folder, ...checkOptions] = positionals;
  const sets = values.sets?.split(',') ?? Object.keys(SETS);
  if (!folder || sets.some((set) => !(set in SETS))) {
    console.error(USAGE);
    process.exit(2);
  }

  const limits = values.limit?.split(',').map(Number) ?? [];
  let results: Checked[] = [];
  const costs: Checked[] = [];
  for (const method of values.methods?.split(',') ?? ['maieutic']) {
    for (const [index, set] of sets.entries()) {
      const rows = loadSet(folder, set);
      results.push(...(await checkSet(rows.slice(0, limits[index] ?? limits[0]), method, checkOptions)));
      costs.push(
        ...(await checkSet(rows.slice(0, Number(values.cost ?? 3)), method, [...checkOptions, '--no-cache'])),
      );
    }
  }
  console.log(accuracyTable(results));
  if (costs.length > 0) console.log(`\n${costTable(costs)}`);

  if (values.fit) {
    const usable = results.filter(
      ({ method, report }) => method === 'maieutic' && report.probability !== null,
    );
    // The authors' trees are the only large sample of claims that turn on logic. No sample has many long claims, and
    // under a lower damping a small model firmly refutes true ones.
    const isLive = !sets.some((set) => set.endsWith('-trees'));
    const cautious = { logicDamping: GIVEN_TREE_PROFILE.logicDamping, detailDamping: 1.2 };
    const prior = { ...DEFAULT_PROFILE, ...(isLive ? cautious : { detailDamping: 0 }) };
    const { profile, heldOut } = await calibrate(usable, prior);
    writeFileSync(values.fit, `${JSON.stringify(profile, null, 2)}\n`);
    const refitted = new Map(usable.map((row, index) => [row, heldOut[index]]));
    results = results.map((row) => ({ ...row, ...refitted.get(row) }));
    console.log(`\nCross-validated, firm from ${profile.firm}:\n${accuracyTable(results)}`);
    if (values.ablate) console.log(`\n${accuracyTable(await ablate(usable, prior))}`);
  }
  if (values.plot) writeFileSync(values.plot, reliabilityPlot(results));
}
