import type { Inquiry } from './inquiry.js';
import { sigmoid } from '../../core/odds.js';
import type { PairScores } from '../../core/ports.js';
import { beliefWeight } from './belief.js';
import { ancestorsOf } from './tree.js';
import { abductionPrompt } from './prompts.js';
import type { Relation, TreeNode } from '../report/report.js';

/** Two statements for the verifier to compare, either of which may be read as its negation. */
export interface Comparison {
  readonly from: TreeNode;
  readonly to: TreeNode;
  readonly whenFalse?: true;
  readonly viaNegation?: true;
}

export function orderedPairs(nodes: readonly TreeNode[]): Comparison[] {
  return nodes.flatMap((from) => nodes.filter((to) => to !== from).map((to) => ({ from, to })));
}

/**
 * Has the verifier compare each statement with its parent and with the claim that it stands under. The form of it
 * that the model believes is read against the claim and against the claim's negation.
 */
export async function link(inquiry: Inquiry, statements: readonly TreeNode[]): Promise<void> {
  const comparisons = statements.flatMap(({ id }) => comparisonsOf(inquiry, inquiry.node(id)));
  inquiry.relations.push(...(await verifierRelations(inquiry, comparisons)));
}

/** What a statement would do to its claim, or else to its parent, if it were true. */
export async function bearingOf(inquiry: Inquiry, node: TreeNode): Promise<Relation['kind'] | undefined> {
  const unjudged = { ...node, pTrue: null };
  return (await verifierRelations(inquiry, comparisonsOf(inquiry, unjudged)))[0]?.kind;
}

function comparisonsOf({ nodes }: Inquiry, from: TreeNode): Comparison[] {
  const ancestors = ancestorsOf(nodes, from);
  const [parent, root] = [ancestors[0]!, ancestors.at(-1)!];
  const believed: Comparison = { from, to: root, ...((beliefWeight(from) ?? 0) < 0 && { whenFalse: true }) };
  return [
    ...[...new Set([root, parent])].map((to) => ({ from, to })),
    ...(believed.whenFalse ? [believed] : []),
    ...(from.kind === 'explanation' ? [{ ...believed, viaNegation: true as const }] : []),
  ];
}

/** Eq. 13: entailment and contradiction become relations, with the verifier's probability as their strength. */
export async function verifierRelations(
  inquiry: Inquiry,
  comparisons: readonly Comparison[],
): Promise<Relation[]> {
  const readable = comparisons.flatMap((comparison) => {
    const premise = comparison.whenFalse ? comparison.from.negation : comparison.from.text;
    const hypothesis = comparison.viaNegation ? comparison.to.negation : comparison.to.text;
    return premise && hypothesis ? [{ comparison, pair: { premise, hypothesis } }] : [];
  });
  const scores = await inquiry.verifier.relate(
    readable.map(({ pair }) => pair),
    inquiry.signal,
  );
  return readable.flatMap(({ comparison }, index) => toRelation(comparison, scores[index]!));
}

function toRelation(
  { from, to, ...reading }: Comparison,
  { entail, neutral, contradict }: PairScores,
): Relation[] {
  const strength = Math.max(entail, contradict);
  if (neutral >= strength) return [];
  const supports = entail > contradict !== (reading.viaNegation ?? false);
  return [{ from: from.id, to: to.id, kind: supports ? 'supports' : 'contradicts', ...reading, strength }];
}

/** Eq. 8 and 11: an explanation implies the answer it was written for, as far as that answer made it likelier. */
export function likelihoodRelations(
  inquiry: Inquiry,
  explanations: readonly TreeNode[],
): Promise<Relation[]> {
  return Promise.all(
    explanations.map(async ({ id, parent, stance, text }): Promise<Relation> => {
      const question = inquiry.node(parent!);
      const given = (answer: boolean): Promise<number> =>
        inquiry.likelihood(abductionPrompt([question.text, answer]), text);
      const [forTrue, forFalse] = await Promise.all([given(true), given(false)]);
      const supports = stance === null ? forTrue > forFalse : stance === 'for';
      const strength = sigmoid(supports ? forTrue - forFalse : forFalse - forTrue);
      return { from: id, to: question.id, kind: supports ? 'supports' : 'contradicts', strength };
    }),
  );
}
