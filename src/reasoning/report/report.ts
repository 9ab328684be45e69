import type { Source } from '../../core/places.js';
import type { BeliefSource, Usage } from '../../core/ports.js';
import type { SourceKind } from '../../evidence/passage.js';
import type { Profile } from '../calibration/profile.js';

export const METHODS = ['maieutic', 'paper', 'direct', 'cot', 'self-consistency', 'knowledge'] as const;
export type Method = (typeof METHODS)[number];

export type Verdict = 'supported' | 'refuted' | 'unclear' | 'unverifiable';

/** What the sources say of a claim, whatever the verdict. */
export const GROUNDINGS = ['stated', 'partly-stated', 'contradicted', 'not-stated'] as const;
export type Grounding = (typeof GROUNDINGS)[number];

/** Plain JSON that holds all that the solver needs, so that it can be solved again with no model. */
export interface Report {
  readonly version: 1;
  /** The wording that was checked. */
  readonly claim: string;
  readonly method: Method;
  readonly verdict: Verdict;
  /** That the claim is true; null when unverifiable. */
  readonly probability: number | null;
  /** What the verdict rests on. `pins` means that it would differ without the user's pins or known facts. */
  readonly basis: 'model' | 'evidence' | 'pins';
  /** Null where no source was consulted. Reports of release 0.1 lack it, and `verifier`. */
  readonly grounding?: Grounding | null;
  /** The model believed the claim at first asking, in a review, so no reasons were asked for. Checking it grows the tree. */
  readonly brief?: true;
  /** Why reasoning cannot settle the claim, as a sentence. */
  readonly unverifiable?: string;
  /** Up to three node ids, the most influential first. */
  readonly deciding: readonly string[];
  /** A rewording of a refuted claim that itself came out supported. */
  readonly correction?: string;
  /** The claim first, and parents before their children. */
  readonly nodes: readonly TreeNode[];
  readonly relations: readonly Relation[];
  /** Null where no language model was asked. */
  readonly model: { readonly name: string; readonly beliefs: BeliefSource | null } | null;
  /** The model that compared the statements. Null where none did. */
  readonly verifier?: string | null;
  readonly profile: Profile;
  /** Whatever weakens the result, such as answers that the model did not give. */
  readonly notices: readonly string[];
  readonly cost: Cost;
}

/** A report without what the solver works out. */
export type Draft = Omit<Report, 'verdict' | 'probability' | 'basis' | 'deciding'>;

/** The id of the claim's own node. An explanation's id is its path: `T2F0` is the first "false" under `T2`. */
export const CLAIM_ID = 'claim';

export interface TreeNode {
  readonly id: string;
  readonly parent: string | null;
  /**
   * `part`: one assertion of a compound claim. `answer`: the reply to a question asked without the claim.
   * `evidence`: a passage. `user`: a statement that the user added. `fact`: one of the workspace's known facts.
   */
  readonly kind: 'claim' | 'explanation' | 'part' | 'answer' | 'evidence' | 'user' | 'fact';
  /** Whether it was written to explain why its parent is true or why it is false. */
  readonly stance: 'for' | 'against' | null;
  readonly text: string;
  readonly negation: string | null;
  /** Null where the model was not asked or gave no usable answer. */
  readonly pTrue: number | null;
  readonly pTrueOfNegation: number | null;
  /** A pruned node stays in the report, to be shown, but the solver does not see it unless it is pinned. */
  readonly pruned: boolean;
  readonly pin?: boolean;
  /** What the workspace's known facts say of it. A `pin` that differs is the user's. */
  readonly known?: boolean;
  readonly source?: Source;
  /** For a passage. One that is pruned says nothing either way, and is only the nearest to the claim. */
  readonly sourceKind?: SourceKind;
  /** Its truth in the most consistent reading, and its probability over all readings. Null if not solved. */
  readonly value: boolean | null;
  readonly marginal: number | null;
}

/** The clause "if `from` is true (false, with `whenFalse`), then `to` is true (supports) or false (contradicts)". */
export interface Relation {
  readonly from: string;
  readonly to: string;
  readonly kind: 'supports' | 'contradicts';
  readonly whenFalse?: true;
  /** Set where the verifier found it by reading the negation of `to`. */
  readonly viaNegation?: true;
  /** From 0 to 1. */
  readonly strength: number;
}

export interface Cost extends Usage {
  /** Waves of language model requests that had to follow one another. */
  readonly rounds: number;
  readonly pairs: number;
  readonly milliseconds: number;
}

export const NO_COST: Cost = {
  requests: 0,
  rounds: 0,
  promptTokens: 0,
  outputTokens: 0,
  pairs: 0,
  milliseconds: 0,
};
