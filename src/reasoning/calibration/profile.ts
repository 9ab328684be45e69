import givenTrees from './profiles/given-trees.json' with { type: 'json' };
import smollm2 from './profiles/smollm2.json' with { type: 'json' };
import smollm3 from './profiles/smollm3.json' with { type: 'json' };

/** How far the `maieutic` method trusts one language model. Weights are in log-odds; `fit.ts` fits them. */
export type Profile = Readonly<Record<keyof typeof DEFAULT_PROFILE, number>>;

/** For a model that has not been measured: its word alone is never firm, and takes reasons that agree. */
export const DEFAULT_PROFILE = {
  /** The claim's own belief: a constant, and factors on the log-odds of the two answers and on eq. 7. */
  claimBias: 0,
  claimBelief: 0.13,
  claimNegation: 0.13,
  claimIntegral: 0.4,
  /** The same where the first answer is all there is. While the factor is 0, it never is. */
  briefBias: 0,
  briefBelief: 0,
  /** An explanation's belief. */
  reasonBias: 0,
  reasonBelief: 0.3,
  reasonNegation: 0.3,
  /** The belief in an answer to a blind question. */
  answerBias: 1.5,
  /** Relations to the claim: read against it, read against its negation, and from a blind answer. */
  supports: 0.7,
  contradicts: 1,
  contradictsIfFalse: 0.5,
  deniesNegation: 0.4,
  impliesNegation: 0.3,
  answerSupports: 0.5,
  answerContradicts: 0.8,
  betweenReasons: 0.3,
  /** All that bears on a claim is multiplied by exp(-damping), for each hard construction and for having no name. */
  logicDamping: 0.1,
  namelessDamping: 0.05,
  /** The same for a claim that goes into detail, by the logarithm of its length. */
  detailDamping: 0.2,
  /** The probability, of either truth value, from which a verdict is firm. */
  firm: 0.9,
};

export const PROFILE_KEYS = Object.keys(DEFAULT_PROFILE) as (keyof Profile)[];

/** Profiles of release 0.1 lack these weights. At 0 they change nothing. */
export function upgradeProfile(stored: unknown): unknown {
  return { briefBias: 0, briefBelief: 0, detailDamping: 0, ...(stored as object) };
}

/** Fitted on the trees that the paper's authors published. */
export const GIVEN_TREE_PROFILE: Profile = givenTrees;

const SHIPPED = new Map([
  ['HuggingFaceTB/SmolLM3-3B', smollm3],
  ['HuggingFaceTB/SmolLM2-1.7B-Instruct', smollm2],
]);

export function shippedProfile(model: string): Profile {
  return SHIPPED.get(model) ?? DEFAULT_PROFILE;
}
