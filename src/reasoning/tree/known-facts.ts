import { nearest } from '../../evidence/ranking/nearest.js';
import { readPair } from '../../evidence/reading/pair.js';
import { TELLING } from '../../evidence/reading/read.js';
import { CLAIM_ID, type Relation, type TreeNode } from '../report/report.js';
import type { KnownFact } from '../request.js';
import type { Inquiry } from './inquiry.js';
import { freeId, isRoot, newNode } from './tree.js';

const MOST_FACTS = 5;

/** Pins the statements that the user has already settled, and links other facts to the claim where they bear on it. */
export async function applyFacts(inquiry: Inquiry, facts: readonly KnownFact[]): Promise<void> {
  const unused = facts.filter(({ text, value, source }) => {
    const same = inquiry.nodes.filter((node) => node.kind !== 'evidence' && node.text === text);
    for (const { id } of same) inquiry.update(id, { pin: value, known: value, ...(source && { source }) });
    return same.length === 0;
  });
  const nodes = new Map<KnownFact, TreeNode>();
  for (const root of inquiry.nodes.filter(isRoot)) {
    const near = await nearest(root.text, unused, MOST_FACTS, inquiry.embedder, inquiry.signal);
    for (const { item: fact, likeness } of near) {
      const { text, value, source } = fact;
      const id = freeId(inquiry.nodes, 'K');
      const node =
        nodes.get(fact) ??
        newNode({
          id,
          parent: CLAIM_ID,
          kind: 'fact',
          text,
          pin: value,
          known: value,
          ...(source && { source }),
        });
      const relation = await relate(node, root, likeness, inquiry);
      if (!relation) continue;
      if (!nodes.has(fact)) inquiry.nodes.push(node);
      nodes.set(fact, node);
      inquiry.relations.push(relation);
    }
  }
}

/** A true fact settles what it states or contradicts; a false one settles what implies it. */
async function relate(
  fact: TreeNode,
  root: TreeNode,
  likeness: number,
  inquiry: Inquiry,
): Promise<Relation | null> {
  const [from, to] = fact.pin ? [fact, root] : [root, fact];
  const pair = { premise: from.text, statement: to.text, likeness };
  const { stated, contradicted } = await readPair(pair, inquiry.verifier, inquiry.signal);
  const link = { from: from.id, to: to.id };
  if (stated > TELLING) return { ...link, kind: 'supports', strength: stated };
  return fact.pin && contradicted > TELLING ? { ...link, kind: 'contradicts', strength: contradicted } : null;
}
