import { credit, mean, score } from '../../src/reasoning/calibration/scores.js';
import type { Checked } from './sets.js';

export const answerOf = ({ report, label }: Checked) => ({ ...report, label });

export function groupBy(rows: readonly Checked[], key: (row: Checked) => string): Checked[][] {
  return [...new Set(rows.map(key))].map((name) => rows.filter((row) => key(row) === name));
}

const percent = (share: number) => (Number.isNaN(share) ? '-' : (100 * share).toFixed(1));

export function accuracyTable(results: readonly Checked[]): string {
  const head = [
    'Rows',
    'Failed',
    'Accuracy (95% interval)',
    'Pairwise',
    'AUROC',
    'Calibration error',
    'Firm',
    'Firm and right',
  ];
  return table(results, head, (rows) => {
    const { accuracy, auroc, calibrationError, firm, firmRight } = score(rows.map(answerOf));
    const pairs = groupBy(
      rows.filter(({ pair }) => pair),
      ({ pair }) => pair,
    ).filter((pair) => pair.length > 1);
    return [
      rows.length,
      rows.filter(({ failed }) => failed).length,
      `${percent(accuracy)} (${wilson(accuracy, rows.length).map(percent).join(' to ')})`,
      percent(mean(pairs.map((pair) => Number(pair.every((row) => credit(answerOf(row)) === 1))))),
      auroc.toFixed(3),
      calibrationError.toFixed(3),
      percent(firm),
      percent(firmRight),
    ];
  });
}

export function costTable(results: readonly Checked[]): string {
  return table(results, ['Rows', 'Requests', 'Rounds', 'Tokens', 'Pairs', 'Seconds'], (rows) => {
    const costs = rows.filter(({ failed }) => !failed).map(({ report }) => report.cost);
    const columns = costs.map((cost) => [
      cost.requests,
      cost.rounds,
      cost.promptTokens + cost.outputTokens,
      cost.pairs,
      cost.milliseconds / 1000,
    ]);
    return [
      costs.length,
      ...[0, 1, 2, 3, 4].map((index) => mean(columns.map((row) => row[index])).toFixed(1)),
    ];
  });
}

function table(results: readonly Checked[], head: string[], cells: (rows: Checked[]) => unknown[]): string {
  const columns = ['Set', 'Method', ...head];
  const body = groupBy(results, ({ set, method }) => `${set} ${method}`).map((rows) => [
    rows[0].set,
    rows[0].method,
    ...cells(rows),
  ]);
  return [columns, columns.map(() => '---'), ...body].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function wilson(share: number, count: number): number[] {
  const z2 = 1.96 ** 2 / count;
  const spread = Math.sqrt(z2 * share * (1 - share) + z2 ** 2 / 4);
  return [-spread, spread].map((side) => (share + z2 / 2 + side) / (1 + z2));
}
