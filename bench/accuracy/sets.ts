import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Labelled } from '../../src/reasoning/calibration/fit.js';
import { SHIPPED_CLAIMS } from '../../src/workspace/calibration.js';

/** A `-trees` set takes the authors' trees as given. The others ask the language model. */
export const SETS = {
  'creak-trees': 'trees/creak.jsonl',
  'csqa2-trees': 'trees/csqa2.jsonl',
  'com2sense-trees': 'trees/com2sense.jsonl',
  creak: 'trees/creak.jsonl',
  'creak-contrast': 'claims/creak-contrast.jsonl',
  strategyqa: 'claims/strategyqa.jsonl',
  csqa2: 'trees/csqa2.jsonl',
  com2sense: 'trees/com2sense.jsonl',
  encyclopedia: 'encyclopedia/claims.jsonl',
  shipped: null,
};

export interface Checked extends Labelled {
  readonly method: string;
  readonly pair?: string;
  readonly failed: boolean;
}

export function loadSet(folder: string, set: string) {
  if (set === 'shipped')
    return SHIPPED_CLAIMS.map(({ text, label }, id) => ({ set, id, claim: text, label }));
  // The encyclopedia's other half measures lookups, so no profile is fitted on it.
  const isTaken = (_: string, index: number) => set !== 'encyclopedia' || index % 2 === 0;
  return readFileSync(join(folder, SETS[set]), 'utf8')
    .trim()
    .split('\n')
    .filter(isTaken)
    .map((line) => JSON.parse(line))
    .map(({ id, claim, label, pair, negation, nodes }) => ({
      set,
      id,
      claim,
      label,
      pair,
      ...(set.endsWith('-trees') && { negation, nodes }),
    }));
}

/** A row that fails counts as one with no answer. */
export async function checkSet(
  rows: ReturnType<typeof loadSet>,
  method: string,
  options: string[],
): Promise<Checked[]> {
  if (rows.length === 0) return [];
  const args = ['dist/cli.js', 'check', '--batch', '-', '--format', 'json', '--method', method, ...options];
  const child = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.end(rows.map((row) => JSON.stringify({ ...row, label: undefined })).join('\n'));
  const results: Checked[] = [];
  const started = performance.now();
  for await (const line of createInterface({ input: child.stdout })) {
    const { set, label, pair, id } = rows[results.length];
    const report = JSON.parse(line);
    if (report.error) console.error(`${set} ${id}: ${report.error.message}`);
    results.push({
      set,
      method,
      label,
      pair,
      failed: 'error' in report,
      report: { probability: null, ...report },
    });
    if (results.length % 50 === 0) console.error(`${method} on ${set}: ${results.length} of ${rows.length}`);
  }
  if (results.length < rows.length) throw new Error(`maieutic check stopped after ${results.length} rows.`);
  // Rows run side by side, so a report's own time overstates its share.
  const milliseconds = (performance.now() - started) / rows.length;
  return results.map((row) => ({
    ...row,
    report: { ...row.report, cost: { ...row.report.cost, milliseconds } },
  }));
}
