import { verifierRelations } from './consistency.js';
import { coverage, termsOf } from '../../language/terms.js';
import type { Inquiry } from './inquiry.js';
import { CLAIM_ID } from '../report/report.js';
import type { KnownFact } from '../request.js';
import { tellOfSiblings } from '../../evidence/reading/siblings.js';
import { freeId, isRoot, newNode } from './tree.js';

const MAX_FACTS = 5;

/**
 * Pins the statements that the user has already settled, and links other facts to the claim where they speak of
 * the same thing. Left to itself, the verifier calls facts about different subjects a contradiction.
 */
export async function applyFacts(inquiry: Inquiry, facts: readonly KnownFact[]): Promise<void> {
  const unused = facts.filter(({ text, value }) => {
    const same = inquiry.nodes.filter((node) => node.kind !== 'evidence' && node.text === text);
    for (const { id } of same) inquiry.update(id, { pin: value });
    return same.length === 0;
  });
  const roots = inquiry.nodes.filter(isRoot).map((root) => ({ root, terms: termsOf(root.text) }));
  const candidates = unused
    .flatMap((fact) => {
      const terms = termsOf(fact.text);
      return roots.map((target) => ({ fact, root: target.root, overlap: overlap(terms, target.terms) }));
    })
    .filter(({ fact, root, overlap }) => overlap >= 0.5 && !tellOfSiblings(fact.text, root.text))
    .sort((a, b) => b.overlap - a.overlap)
    .slice(0, MAX_FACTS);

  for (const { fact, root } of candidates) {
    const { text, value, source } = fact;
    const id = freeId(inquiry.nodes, 'K');
    const node = newNode({ id, parent: CLAIM_ID, kind: 'fact', text, pin: value, ...(source && { source }) });
    // A true fact settles what it implies; a false one settles what implies it.
    const relations = await verifierRelations(inquiry, [
      value ? { from: node, to: root } : { from: root, to: node },
    ]);
    const telling = relations.filter(({ kind }) => value || kind === 'supports');
    if (telling.length > 0) inquiry.nodes.push(node);
    inquiry.relations.push(...telling);
  }
}

/** The share of the shorter statement's terms that the other has too; 0 unless each names the other's subject. */
function overlap(a: readonly string[], b: readonly string[]): number {
  const [inA, inB] = [new Set(a), new Set(b)];
  if (!inB.has(a[0] ?? '') || !inA.has(b[0] ?? '')) return 0;
  return Math.max(coverage(a, inB), coverage(b, inA));
}
