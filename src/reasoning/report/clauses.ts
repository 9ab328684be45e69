import { logit } from '../../core/odds.js';
import type { Relation, TreeNode } from './report.js';
import type { Clause, Problem } from '../solver/problem.js';
import { isSolved, isTrusted, type Tree } from '../tree/tree.js';
import type { Weights } from './weights.js';

const EVIDENCE_PRIOR = 9;

export interface TreeProblem extends Problem {
  /** The node that each variable stands for. */
  readonly nodes: readonly TreeNode[];
}

export function toProblem(tree: Tree, weights: Weights): TreeProblem {
  const nodes = tree.nodes.filter(isSolved);
  const variableOf = new Map(nodes.map(({ id }, variable) => [id, variable]));
  const parents = new Set(nodes.filter(({ kind }) => kind === 'explanation').map(({ parent }) => parent));

  const clauses = nodes.map((node, variable): Clause => {
    const belief = node.kind === 'evidence' ? EVIDENCE_PRIOR : weights.belief(node, !parents.has(node.id));
    return { literals: [{ variable, value: belief > 0 }], weight: Math.abs(belief) };
  });

  // The same implication may be read several ways. A trusted statement makes it count once, in full.
  const trusted = new Map<string, Clause>();
  for (const relation of tree.relations) {
    const [from, to] = [variableOf.get(relation.from), variableOf.get(relation.to)];
    if (from === undefined || to === undefined) continue;
    const literals = implication(relation, from, to);
    const [source, target] = [nodes[from]!, nodes[to]!];
    if (!isTrusted(source) && !isTrusted(target)) {
      clauses.push({ literals, weight: weights.relation(relation, source, target) });
      continue;
    }
    const weight = trustedWeight(relation, source);
    const key = String(literals.map(({ variable, value }) => 2 * variable + Number(value)).sort());
    if (weight > (trusted.get(key)?.weight ?? 0)) trusted.set(key, { literals, weight });
  }

  const fixed = new Map(nodes.flatMap(({ pin }, variable) => (pin === undefined ? [] : [[variable, pin]])));
  return { nodes, variables: nodes.length, clauses: [...clauses, ...trusted.values()], fixed };
}

/** Eq. 11 and 13: "A implies B" is the clause "not A, or B". */
function implication({ kind, whenFalse }: Relation, from: number, to: number): Clause['literals'] {
  return [
    { variable: from, value: whenFalse === true },
    { variable: to, value: kind === 'supports' },
  ];
}

/**
 * What follows from a pin outweighs any belief. What merely clashes with one counts for less, because the verifier
 * can call statements that are only related a contradiction. A passage's or a known fact's strength is calibrated.
 */
function trustedWeight({ kind, viaNegation, strength }: Relation, from: TreeNode): number {
  if (from.kind === 'evidence') return logit(strength, EVIDENCE_PRIOR);
  const isDirect = from.kind === 'fact' || (kind === 'supports' && !viaNegation);
  return logit(strength, 4) * (isDirect ? 2.5 : 1);
}
