import { isUnjudged, beliefWeight, isIntegral } from '../tree/belief.js';
import { countHardConstructions, detailOf, hasName } from './difficulty.js';
import { logit } from '../../core/odds.js';
import type { Profile } from '../calibration/profile.js';
import type { Draft, Relation, TreeNode } from './report.js';
import { isRoot, sourcedIds } from '../tree/tree.js';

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

/** A link from a reason that a passage bears out is as good as the verifier, whatever model wrote the reason. */
const SOURCED_LINK = 2;

function fittedWeights({ claim, nodes, profile, brief }: Draft): Weights {
  const roots = nodes.filter(isRoot);
  const sourced = sourcedIds(nodes);
  const dampings = new Map(
    roots.map(({ id, kind, text }) => [id, damping(kind === 'claim' ? claim : text, profile)]),
  );
  // Explanations from one model repeat each other, so n branches count as the square root of n.
  const explanations = nodes.filter(
    ({ kind, pruned, parent }) => kind === 'explanation' && !pruned && dampings.has(parent!),
  ).length;
  const share = 1 / Math.sqrt(Math.max(1, explanations / Math.max(1, roots.length - 1)));
  return {
    belief(node) {
      if (!isRoot(node)) return sourced.has(node.id) ? 0 : reasonBelief(node, profile);
      return (brief ? firstBelief : claimBelief)(node, profile) * dampings.get(node.id)!;
    },
    relation({ kind, whenFalse, viaNegation, strength }, from, to) {
      if (!isRoot(to)) return strength * profile.betweenReasons;
      const damped = strength * dampings.get(to.id)!;
      if (sourced.has(from.id)) return viaNegation ? 0 : damped * share * SOURCED_LINK;
      if (from.kind === 'answer')
        return damped * (kind === 'supports' ? profile.answerSupports : profile.answerContradicts);
      if (viaNegation)
        return damped * share * (kind === 'supports' ? profile.deniesNegation : profile.impliesNegation);
      return damped * share * profile[kind === 'contradicts' && whenFalse ? 'contradictsIfFalse' : kind];
    },
  };
}

const oddsOf = (pTrue: number | null): number => logit(pTrue ?? 0.5, BELIEF_LIMIT);

function firstBelief(node: TreeNode, { briefBias, briefBelief }: Profile): number {
  return isUnjudged(node) ? 0 : briefBias + briefBelief * oddsOf(node.pTrue);
}

function claimBelief(node: TreeNode, profile: Profile): number {
  if (isUnjudged(node)) return 0;
  return (
    profile.claimBias +
    profile.claimBelief * oddsOf(node.pTrue) -
    profile.claimNegation * oddsOf(node.pTrueOfNegation) +
    profile.claimIntegral * (isIntegral(node) ? beliefWeight(node)! : 0)
  );
}

function reasonBelief(node: TreeNode, profile: Profile): number {
  if (node.kind === 'answer') return profile.answerBias;
  if (isUnjudged(node)) return 0;
  return (
    profile.reasonBias +
    profile.reasonBelief * oddsOf(node.pTrue) -
    profile.reasonNegation * oddsOf(node.pTrueOfNegation)
  );
}

function damping(claim: string, { logicDamping, namelessDamping, detailDamping }: Profile): number {
  return Math.exp(
    -logicDamping * countHardConstructions(claim) -
      (hasName(claim) ? 0 : namelessDamping) -
      detailDamping * detailOf(claim),
  );
}
