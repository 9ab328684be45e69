import { CLAIM_ID, type Relation, type Report } from '../reasoning/report/report.js';
import { isRoot } from '../reasoning/tree/tree.js';
import { isOverruled } from './statement.js';

/** All the relations between two statements that pull the same way, as one line. */
export interface Link {
  readonly from: string;
  readonly to: string;
  /** Whether the two tend to be true together, or one to be false when the other is true. */
  readonly kind: 'supports' | 'contradicts';
  /** Whether relations run in both directions. */
  readonly mutual: boolean;
  readonly strength: number;
  readonly relations: readonly Relation[];
}

const FEW_LINKS = 10;

/** Those that are drawn. Failing to fit the claim's negation is too weak a sign to show as support for the claim. */
export function visibleLinks(links: readonly Link[]): Link[] {
  return links.filter((link) => link.kind === 'contradicts' || !isToNegation(link));
}

/** Its statement has the truth value at which the link says nothing, as a rejected reason's support does. */
export function isIdle({ nodes }: Report, { relations }: Link): boolean {
  return relations.every(
    ({ from, whenFalse }) => nodes.find(({ id }) => id === from)?.value === Boolean(whenFalse),
  );
}

const isToNegation = ({ relations }: Link): boolean => relations.every(({ viaNegation }) => viaNegation);

/** The strongest first. */
export function mergeLinks({ relations }: Report): Link[] {
  const links = new Map<string, Link>();
  for (const relation of relations.toSorted((a, b) => b.strength - a.strength)) {
    const { from, to, strength } = relation;
    const kind = (relation.kind === 'supports') === !relation.whenFalse ? 'supports' : 'contradicts';
    const key = JSON.stringify([kind, ...[from, to].sort()]);
    const link = links.get(key) ?? { from, to, kind, mutual: false, strength, relations: [] };
    links.set(key, {
      ...link,
      mutual: link.mutual || link.from !== from,
      relations: [...link.relations, relation],
    });
  }
  return [...links.values()];
}

/**
 * All links where they are few. Otherwise those that tell the story: what ties each deciding or pinned
 * statement to the claim, what overruled a statement, what passages say of reasons, and where passages disagree.
 */
export function keyLinks(report: Report, all: readonly Link[]): readonly Link[] {
  const links = visibleLinks(all);
  if (links.length <= FEW_LINKS) return links;
  const nodes = new Map(report.nodes.map((node) => [node.id, node]));
  const holds = ({ from, to, kind }: Link): boolean =>
    (nodes.get(from)?.value === nodes.get(to)?.value) === (kind === 'supports');
  const chosen = report.nodes.flatMap((node) => {
    const weighty = report.deciding.includes(node.id) || node.pin !== undefined;
    if (node.id === CLAIM_ID || !(weighty || isOverruled(node))) return [];
    const own = linksOf(node.id, links);
    const toClaim = weighty ? own.find((link) => otherEnd(link, node.id) === CLAIM_ID) : undefined;
    return toClaim ?? own.find(holds) ?? [];
  });
  const betweenPassages = links.filter(
    ({ from, to, kind }) =>
      kind === 'contradicts' && [from, to].every((id) => nodes.get(id)?.kind === 'evidence'),
  );
  const underReasons = links.filter(
    ({ from, to }) => nodes.get(from)?.kind === 'evidence' && !isRoot(nodes.get(to)!),
  );
  return [...new Set([...chosen, ...underReasons, ...betweenPassages])];
}

export function linksOf(id: string, links: readonly Link[]): Link[] {
  return links.filter(({ from, to }) => from === id || to === id);
}

export function otherEnd({ from, to }: Link, id: string): string {
  return from === id ? to : from;
}

/** The link as seen from one end, to be followed by the other end's text. */
export function linkLabel(link: Link, id: string): string {
  const outward = link.from === id;
  const whenFalse = link.relations.every((relation) => relation.whenFalse);
  if (isToNegation(link) && link.kind === 'supports' && !whenFalse)
    return outward ? 'Contradicts the negation of' : 'Its negation is contradicted by';
  if (link.kind === 'contradicts') return whenFalse ? 'Cannot both be false' : 'Contradicts';
  if (link.mutual) return 'Agrees with';
  if (whenFalse) return outward ? 'Needed for' : 'Needs';
  return outward ? 'Supports' : 'Supported by';
}
