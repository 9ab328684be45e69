import { beliefWeight, isToldFromNegation } from '../reasoning/tree/belief.js';
import type { Source } from '../core/places.js';
import { isWebAddress } from '../core/web-source.js';
import type { Report, TreeNode } from '../reasoning/report/report.js';
import { isRoot, isSolved } from '../reasoning/tree/tree.js';

export type Standing = 'accepted' | 'rejected' | 'overruled' | 'pinned' | 'pruned' | 'open';

export interface Statement {
  /** Why it is in the tree, such as "Against" or "Evidence". */
  readonly role: string;
  readonly side: 'for' | 'against' | 'neither';
  readonly standing: Standing;
  /** The standing in words. */
  readonly status: string;
  /** The model's belief, with its answer on the negation counted in. */
  readonly belief: number | null;
}

const ROLES: Readonly<Record<TreeNode['kind'], string>> = {
  claim: 'Claim',
  explanation: 'Reason',
  part: 'Part',
  answer: 'Recalled',
  evidence: 'Evidence',
  user: 'Yours',
  fact: 'Known fact',
};

export function describeStatement(report: Report, node: TreeNode): Statement {
  if (isOnlyNearest(node))
    return { role: 'Nearest passage', side: 'neither', belief: null, ...standingOf(node) };
  // Asked why a falsehood is true, a model often says why it is false, so the verifier's reading comes first.
  const side = sideByRelation(report, node) ?? node.stance ?? 'neither';
  // Deeper down, "for" would be read as "for the claim".
  const underRoot = report.nodes.some((above) => above.id === node.parent && isRoot(above));
  const sideNames = underRoot ? { for: 'For', against: 'Against' } : { for: 'Backing', against: 'Objection' };
  const weight = beliefWeight(node);
  return {
    role: node.kind === 'explanation' && side !== 'neither' ? sideNames[side] : ROLES[node.kind],
    side,
    belief: weight === null ? node.pTrue : (1 + weight) / 2,
    ...standingOf(node),
  };
}

/** A passage that was read, and neither states nor contradicts its statement. */
export const isOnlyNearest = ({ sourceKind, stance }: TreeNode): boolean =>
  sourceKind !== undefined && stance === null;

/** The solver's reading goes against what the model believed, or against a passage. */
export function isOverruled(node: TreeNode): boolean {
  if (node.value === null || node.pin !== undefined) return false;
  return node.kind === 'evidence'
    ? !node.value
    : isToldFromNegation(node) && beliefWeight(node)! > 0 !== node.value;
}

export function sourceLabel({ path, range, page }: Source): string {
  if (!page) return `${path}:${range.start.line + 1}`;
  return page.credit ? `${page.title}; ${page.credit}` : page.title;
}

/** Where a click on the source leads, for a page on the web. */
export function sourceLink({ page }: Source): string | undefined {
  return page?.url !== undefined && isWebAddress(page.url) ? page.url : undefined;
}

/** For plain text, which has no links. */
export function sourceInFull(source: Source): string {
  return [sourceLabel(source), sourceLink(source)].filter(Boolean).join(' ');
}

function standingOf(node: TreeNode): Pick<Statement, 'standing' | 'status'> {
  if (node.pin !== undefined) return { standing: 'pinned', status: `Pinned ${node.pin}` };
  if (!isSolved(node)) return { standing: 'pruned', status: 'Set aside' };
  if (node.value === null) return { standing: 'open', status: 'Not weighed' };
  if (isOverruled(node)) return { standing: 'overruled', status: `Overruled to ${node.value}` };
  return node.value
    ? { standing: 'accepted', status: 'Accepted' }
    : { standing: 'rejected', status: 'Rejected' };
}

function sideByRelation({ relations }: Report, { id, parent }: TreeNode): TreeNode['stance'] {
  const relation = relations.find(({ from, to, whenFalse }) => from === id && to === parent && !whenFalse);
  if (!relation) return null;
  return relation.kind === 'supports' ? 'for' : 'against';
}
