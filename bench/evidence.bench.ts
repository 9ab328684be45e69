// Claims against passages, through `maieutic check --batch`. Answers are cached, so an interrupted run resumes.
import { parseArgs } from 'node:util';
import type { Report } from '../src/reasoning/report/report.js';
import { checkSet } from './accuracy/sets.js';
import { rowsOf, SETS, writePages, type Row, type SetName } from './evidence/sets.js';

const USAGE = `Usage: npm run bench -- evidence DATA_FOLDER [OPTIONS]
  --sets A,B   of ${SETS.join(', ')} (default: all)
  --all        also the rows that the calibration was fitted on
  --limit N    the first N rows of each set
  --memory     let the language model take up what the encyclopedia's pages leave open, as it does by default`;

export async function run(args: string[]): Promise<void> {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
  const options = { sets: text, all: flag, limit: text, memory: flag };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [folder] = positionals;
  if (!folder) throw new Error(USAGE);

  const table: Record<string, object> = {};
  for (const set of (values.sets?.split(',') as SetName[]) ?? SETS) {
    const rows = rowsOf(folder, set)
      .filter(({ isHeldOut }) => values.all || isHeldOut)
      .slice(0, Number(values.limit ?? Infinity));
    // An empty list of passages keeps the language model out.
    const batch = rows.map(({ claim, evidence = values.memory ? undefined : [] }, id) => ({
      set,
      id,
      claim,
      evidence,
    }));
    const checked = await checkSet(
      batch,
      'maieutic',
      set === 'encyclopedia' ? ['--source', writePages(folder)] : [],
    );
    const results = rows.map((row, at) => ({ ...row, report: checked[at]!.report }));
    table[set] = measure(results);
    if (rows.some(({ isTwin }) => isTwin))
      table[`${set}, without twins`] = measure(results.filter(({ isTwin }) => !isTwin));
  }
  console.table(table);
}

function measure(results: readonly (Row & { report: Report })[]): object {
  const percent = (part: number, whole: number): number | null =>
    whole ? Math.round((1000 * part) / whole) / 10 : null;
  const share = (some: typeof results, test: (row: (typeof results)[number]) => boolean) =>
    percent(some.filter(test).length, some.length);
  const leansTrue = ({ report }: (typeof results)[number]): boolean => (report.probability ?? 0) > 0.5;
  const is = (verdict: string) => (row: (typeof results)[number]) => row.report.verdict === verdict;
  const [stated, unstated] = [results.filter((row) => row.stated), results.filter((row) => !row.stated)];
  const sides = [share(stated, leansTrue), share(unstated, (row) => !leansTrue(row))];
  return {
    rows: results.length,
    balanced: sides.includes(null) ? null : percent(sides[0]! + sides[1]!, 200),
    supported: share(stated, is('supported')),
    'its precision': share(results.filter(is('supported')), (row) => row.stated),
    refuted: share(
      results.filter((row) => row.contradicted),
      is('refuted'),
    ),
    'its precision ': share(results.filter(is('refuted')), (row) => row.contradicted === true),
    'wrongly refuted': share(
      results.filter((row) => row.contradicted === false),
      is('refuted'),
    ),
  };
}
