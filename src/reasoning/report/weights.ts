import { beliefWeight, isIntegral } from '../tree/belief.js';
import { countHardConstructions, hasName } from './difficulty.js';
import { logit } from '../../core/odds.js';
import type { Profile } from '../calibration/profile.js';
import type { Draft, Relation, TreeNode } from './report.js';
import { isRoot } from '../tree/tree.js';

/** How a method weighs what the language model and the verifier said. */
export interface Weights {
  /** Positive for the clause "the node is true", negative for "it is false". */
  belief(node: TreeNode, isLeaf: boolean): number;
  relation(relation: Relation, from: TreeNode, to: TreeNode): number;
}

export function weightsFor(draft: Draft): Weights {
  if (draft.method === 'maieutic') return fittedWeights(draft);
  return draft.method === 'paper' ? paperWeights : baselineWeights;
}

/** Eq. 9 and 10: only leaves carry belief. A relation's strength is eq. 8, or 1 from the verifier. */
const paperWeights: Weights = {
  belief: (node, isLeaf) => (isLeaf ? (beliefWeight(node) ?? 0) : 0),
  relation: ({ strength }) => strength,
};

const baselineWeights: Weights = {
  belief: ({ pTrue }) => logit(pTrue ?? 0.5),
  relation: ({ strength }) => strength,
};

const BELIEF_LIMIT = 6;

function fittedWeights({ claim, nodes, profile }: Draft): Weights {
  const roots = nodes.filter(isRoot);
  const dampings = new Map(
    roots.map(({ id, kind, text }) => [id, damping(kind === 'claim' ? claim : text, profile)]),
  );
  // Explanations from one model repeat each other, so n branches count as the square root of n.
  const explanations = nodes.filter(
    ({ kind, pruned, parent }) => kind === 'explanation' && !pruned && dampings.has(parent!),
  ).length;
  const share = 1 / Math.sqrt(Math.max(1, explanations / Math.max(1, roots.length - 1)));
  return {
    belief: (node) => fittedBelief(node, profile) * (dampings.get(node.id) ?? 1),
    relation({ kind, whenFalse, viaNegation, strength }, from, to) {
      if (!isRoot(to)) return strength * profile.betweenReasons;
      const damped = strength * dampings.get(to.id)!;
      if (from.kind === 'answer')
        return damped * (kind === 'supports' ? profile.answerSupports : profile.answerContradicts);
      if (viaNegation)
        return damped * share * (kind === 'supports' ? profile.deniesNegation : profile.impliesNegation);
      return damped * share * profile[kind === 'contradicts' && whenFalse ? 'contradictsIfFalse' : kind];
    },
  };
}

function fittedBelief(node: TreeNode, profile: Profile): number {
  if (node.kind === 'answer') return profile.answerBias;
  if (node.pTrue === null && node.pTrueOfNegation === null) return 0;
  const own = logit(node.pTrue ?? 0.5, BELIEF_LIMIT);
  const negated = logit(node.pTrueOfNegation ?? 0.5, BELIEF_LIMIT);
  if (!isRoot(node))
    return profile.reasonBias + profile.reasonBelief * own - profile.reasonNegation * negated;
  const integral = isIntegral(node) ? beliefWeight(node)! : 0;
  return (
    profile.claimBias +
    profile.claimBelief * own -
    profile.claimNegation * negated +
    profile.claimIntegral * integral
  );
}

function damping(claim: string, { logicDamping, namelessDamping }: Profile): number {
  return Math.exp(-logicDamping * countHardConstructions(claim) - (hasName(claim) ? 0 : namelessDamping));
}
