// What each part of the default method adds: the same reports, without that part, fitted afresh.
import { calibrate } from '../../src/reasoning/calibration/fit.js';
import type { Profile } from '../../src/reasoning/calibration/profile.js';
import type { TreeNode } from '../../src/reasoning/report/report.js';
import { isRoot } from '../../src/reasoning/tree/tree.js';
import type { Checked } from './sets.js';

const ABLATIONS: Record<string, (nodes: readonly TreeNode[]) => readonly TreeNode[]> = {
  whole: (nodes) => nodes,
  'no pruning': (nodes) => nodes.map((node) => ({ ...node, pruned: false })),
  'no blind question': (nodes) => nodes.filter(({ kind }) => kind !== 'answer'),
  'no tree': (nodes) => nodes.filter(isRoot),
};

export async function ablate(rows: readonly Checked[], prior: Profile): Promise<Checked[]> {
  const results: Checked[] = [];
  for (const [method, change] of Object.entries(ABLATIONS)) {
    const changed = rows.map((row) => ({
      ...row,
      report: { ...row.report, nodes: change(row.report.nodes) },
    }));
    const { heldOut } = await calibrate(changed, prior);
    results.push(...heldOut.map((row, index) => ({ ...rows[index], ...row, set: 'all', method })));
  }
  return results;
}
