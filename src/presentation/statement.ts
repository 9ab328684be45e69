import { beliefWeight, isToldFromNegation } from '../reasoning/tree/belief.js';
import type { Source } from '../core/places.js';
import { isWebAddress } from '../core/web-source.js';
import { isKnownFact } from '../reasoning/report/argue.js';
import type { Report, TreeNode } from '../reasoning/report/report.js';
import { isRoot, isSolved } from '../reasoning/tree/tree.js';

export type Standing =
  'accepted' | 'rejected' | 'overruled' | 'contradicted' | 'pinned' | 'known' | 'pruned' | 'silent' | 'open';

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

type SideNames = Partial<Record<TreeNode['kind'], Record<'for' | 'against', string>>>;

const UNDER_ROOT: SideNames = { explanation: { for: 'For', against: 'Against' } };
/** Here, "for" would be read as "for the claim". */
const UNDER_REASON: SideNames = {
  explanation: { for: 'Backing', against: 'Objection' },
  evidence: { for: 'Confirmed by', against: 'Contradicted by' },
};

export function describeStatement(report: Report, node: TreeNode): Statement {
  if (isOnlyNearest(node))
    return { role: 'Nearest passage', side: 'neither', belief: null, ...standingOf(report, node) };
  // Asked why a falsehood is true, a model often says why it is false, so the verifier's reading comes first.
  const side = sideByRelation(report, node) ?? node.stance ?? 'neither';
  const sideNames = (isUnderRoot(report, node) ? UNDER_ROOT : UNDER_REASON)[node.kind];
  const weight = beliefWeight(node);
  return {
    role: sideNames && side !== 'neither' ? sideNames[side] : ROLES[node.kind],
    side,
    belief: weight === null ? node.pTrue : (1 + weight) / 2,
    ...standingOf(report, node),
  };
}

/** For the head of a card, where room is short and the rest shows in other ways. */
export function shortStatus({ standing, status }: Pick<Statement, 'standing' | 'status'>): string {
  return standing === 'overruled' || standing === 'contradicted' ? 'Overruled' : status;
}

export function decidingNodes({ deciding, nodes }: Report): TreeNode[] {
  return deciding.flatMap((id) => nodes.find((node) => node.id === id) ?? []);
}

/** The deciding statements, each followed by the passages that speak of it. */
export function decidingWithPassages(report: Report): TreeNode[] {
  return [...new Set(decidingNodes(report).flatMap((node) => [node, ...passagesUnder(report, node)]))];
}

export function isUnderRoot({ nodes }: Report, { parent }: TreeNode): boolean {
  return nodes.some((above) => above.id === parent && isRoot(above));
}

/** The passages that confirm or contradict one of the model's reasons. */
export function passagesUnder({ nodes }: Report, reason: TreeNode): TreeNode[] {
  if (isRoot(reason)) return [];
  return nodes.filter(
    (node) => node.parent === reason.id && node.kind === 'evidence' && isSolved(node) && !isOnlyNearest(node),
  );
}

/** A reason that is held false because a passage contradicts it, whatever the model believed. */
export function isContradicted(report: Report, node: TreeNode): boolean {
  return (
    node.value === false &&
    node.pin === undefined &&
    passagesUnder(report, node).some(({ stance, value }) => stance === 'against' && value)
  );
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

function standingOf(report: Report, node: TreeNode): Pick<Statement, 'standing' | 'status'> {
  if (isKnownFact(node)) return { standing: 'known', status: `Known ${node.pin}` };
  if (node.pin !== undefined) return { standing: 'pinned', status: `Pinned ${node.pin}` };
  if (!isSolved(node)) return { standing: isOnlyNearest(node) ? 'silent' : 'pruned', status: 'Set aside' };
  if (node.value === null) return { standing: 'open', status: 'Not weighed' };
  if (isContradicted(report, node)) return { standing: 'contradicted', status: 'Overruled by a source' };
  if (isOverruled(node)) return { standing: 'overruled', status: `Overruled to ${node.value}` };
  return node.value
    ? { standing: 'accepted', status: 'Accepted' }
    : { standing: 'rejected', status: 'Rejected' };
}

function sideByRelation({ relations }: Report, { id, parent }: TreeNode): TreeNode['stance'] {
  const relation = relations.find(
    ({ from, to, kind, whenFalse, viaNegation }) =>
      from === id && to === parent && !whenFalse && !(viaNegation && kind === 'supports'),
  );
  if (!relation) return null;
  return relation.kind === 'supports' ? 'for' : 'against';
}
