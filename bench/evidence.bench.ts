// Checks claims against given passages through `maieutic check --batch`. Usage: evidence DATA_FOLDER [--held-out]
// The weights were fitted on the even rows and documents; --held-out keeps the odd ones.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { checkSet } from './accuracy/sets.js';

export async function run(args: string[]): Promise<void> {
  const options = { 'held-out': { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [folder] = positionals;
  if (!folder) throw new Error('Usage: npm run bench -- evidence DATA_FOLDER [--held-out]');
  const load = (file: string) =>
    readFileSync(join(folder, file), 'utf8')
      .trim()
      .split('\n')
      .filter((_, index) => !values['held-out'] || index % 2 === 1)
      .map((line) => JSON.parse(line));
  const sets = {
    'fever-symmetric': load('pairs/fever-symmetric.jsonl'),
    summedits: load('documents/summedits.jsonl').flatMap(({ source, summaries }) =>
      summaries.map(({ text, label }: { text: string; label: boolean }) => ({
        claim: text,
        evidence: source,
        label,
      })),
    ),
  };

  const table = [];
  for (const [set, rows] of Object.entries(sets)) {
    const results = await checkSet(
      rows.map((row, id) => ({ ...row, set, id })),
      'maieutic',
      [],
    );
    const rightOf = (some: typeof results) =>
      (100 * some.filter(({ report, label }) => (report.probability ?? 0) > 0.5 === label).length) /
      some.length;
    const [positives, negatives] = [true, false].map((side) =>
      rightOf(results.filter(({ label }) => label === side)),
    );
    const firm = results.filter(
      ({ report }) => report.verdict === 'supported' || report.verdict === 'refuted',
    );
    table.push({
      set,
      rows: results.length,
      accuracy: rightOf(results).toFixed(1),
      balanced: ((positives! + negatives!) / 2).toFixed(1),
      firm: firm.length,
      rightWhenFirm: rightOf(firm).toFixed(1),
    });
  }
  console.table(table);
}
