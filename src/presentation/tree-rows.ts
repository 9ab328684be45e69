import { addTo } from '../core/multimap.js';
import { beliefWeight } from '../reasoning/tree/belief.js';
import { CLAIM_ID, type Report, type TreeNode } from '../reasoning/report/report.js';

export interface TreeRow {
  readonly node: TreeNode;
  /** 0 for the claim. */
  readonly depth: number;
  /** The row that it hangs from. */
  readonly parent: string | null;
  /** How many statements lie under it, shown or collapsed. */
  readonly descendants: number;
  readonly collapsed: boolean;
}

export interface Folding {
  readonly collapsed?: ReadonlySet<string>;
  readonly showPruned?: boolean;
}

/** The statements to show, in reading order: each is followed by its branches, with like ones together. */
export function treeRows(report: Report, { collapsed, showPruned }: Folding = {}): TreeRow[] {
  const folded = showPruned ? new Set<string>() : prunedBranches(report);
  const rank = rankFor(report);
  const children = new Map<string | null, TreeNode[]>();
  for (const node of report.nodes.toSorted((a, b) => rank(a) - rank(b))) {
    if (folded.has(node.id)) continue;
    const parent = node.id === CLAIM_ID ? null : (node.parent ?? CLAIM_ID);
    addTo(children, parent, node);
  }
  const rowsUnder = (parent: string | null, depth: number): TreeRow[] =>
    (children.get(parent) ?? []).flatMap((node) => {
      const below = rowsUnder(node.id, depth + 1);
      const closed = below.length > 0 && (collapsed?.has(node.id) ?? false);
      const descendants = below.reduce((sum, row) => sum + 1 + (row.collapsed ? row.descendants : 0), 0);
      return [{ node, depth, parent, descendants, collapsed: closed }, ...(closed ? [] : below)];
    });
  return rowsUnder(null, 0);
}

/** The ids of pruned statements with nothing pinned or weighed at or under them. */
export function prunedBranches({ nodes }: Report): Set<string> {
  const needed = new Set<string | null>([CLAIM_ID]);
  for (const node of nodes.toReversed()) {
    if (!node.pruned || node.pin !== undefined || needed.has(node.id)) needed.add(node.id).add(node.parent);
  }
  return new Set(nodes.map(({ id }) => id).filter((id) => !needed.has(id)));
}

const ORDER: readonly TreeNode['kind'][] = ['user', 'fact', 'evidence', 'answer', 'part', 'explanation'];

/** The side that the model believes more comes first. Beliefs, unlike the verdict, stay put under a pin. */
function rankFor({ nodes }: Report): (node: TreeNode) => number {
  const lean = nodes
    .filter(({ parent, stance }) => parent === CLAIM_ID && stance !== null)
    .reduce((sum, node) => sum + (node.stance === 'for' ? 1 : -1) * (beliefWeight(node) ?? 0), 0);
  const second = lean < 0 ? 'for' : 'against';
  return ({ kind, stance, parent }) =>
    2 * ORDER.indexOf(kind) + Number(stance === (parent === CLAIM_ID ? second : 'against'));
}
