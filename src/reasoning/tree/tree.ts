import type { Report, TreeNode } from '../report/report.js';

export type Tree = Pick<Report, 'nodes' | 'relations'>;

export function newNode(
  fields: Pick<TreeNode, 'id' | 'parent' | 'kind' | 'text'> & Partial<TreeNode>,
): TreeNode {
  const { id, parent, kind, text } = fields;
  const unknown = { negation: null, pTrue: null, pTrueOfNegation: null, value: null, marginal: null };
  return Object.assign({ id, parent, kind, stance: null, text, ...unknown, pruned: false }, fields);
}

/** The first id that starts with `prefix` and is not in use. */
export function freeId(nodes: readonly TreeNode[], prefix: string): string {
  let index = 0;
  while (nodes.some(({ id }) => id === `${prefix}${index}`)) index++;
  return `${prefix}${index}`;
}

/** A claim, or one part of a compound claim: the root of a tree of explanations. */
export function isRoot({ kind }: TreeNode): boolean {
  return kind === 'claim' || kind === 'part';
}

/** A statement that argues for or against another, and is no passage. */
export function isReason({ kind }: TreeNode): boolean {
  return kind === 'explanation' || kind === 'answer' || kind === 'user';
}

/** From a statement's parent up to the claim, or the part of it, that it stands under. */
export function ancestorsOf(nodes: readonly TreeNode[], node: TreeNode): TreeNode[] {
  const parent = isRoot(node) ? undefined : nodes.find(({ id }) => id === node.parent);
  return parent ? [parent, ...ancestorsOf(nodes, parent)] : [];
}

/** The statements that a passage states or contradicts. */
export function sourcedIds(nodes: readonly TreeNode[]): Set<string | null> {
  return new Set(
    nodes.filter(({ kind, stance }) => kind === 'evidence' && stance).map(({ parent }) => parent),
  );
}

/** Statements whose truth comes from the user or a source rather than from the model. */
export function isTrusted({ kind, pin }: TreeNode): boolean {
  return kind === 'evidence' || pin !== undefined;
}

export function isSolved({ pruned, pin }: TreeNode): boolean {
  return !pruned || pin !== undefined;
}

/** Section 3.1.3: prunes every explanation that is not reliable and leads to none that is. */
export function prune(nodes: readonly TreeNode[], isReliable: (node: TreeNode) => boolean): TreeNode[] {
  const needed = new Set<string | null>();
  return nodes
    .toReversed()
    .map((node) => {
      const pruned = node.kind === 'explanation' ? !needed.has(node.id) && !isReliable(node) : node.pruned;
      if (!pruned) needed.add(node.parent);
      return { ...node, pruned };
    })
    .reverse();
}
