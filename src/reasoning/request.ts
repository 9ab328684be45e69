import type { Triage } from '../claims/triage.js';
import type { ExactComparison } from '../code/exact.js';
import type { Evidence } from '../evidence/passage.js';
import type { Profile } from './calibration/profile.js';
import type { Source } from '../core/places.js';
import type { Method, Report } from './report/report.js';

export interface CheckRequest {
  readonly claim: string;
  /** What may settle it. Default: what the claim's own words show. */
  readonly triage?: Triage;
  readonly evidence?: readonly Evidence[];
  /** Finds more evidence, for an explanation. */
  readonly lookUp?: (statement: string, signal: AbortSignal) => Promise<readonly Evidence[]>;
  /** Its values, held against the project's code. */
  readonly comparisons?: readonly ExactComparison[];
  readonly facts?: readonly KnownFact[];
  /** A tree to take as given, root first. The language model is not asked. */
  readonly tree?: GivenTree;
}

export interface KnownFact {
  readonly text: string;
  readonly value: boolean;
  readonly source?: Source;
}

export interface GivenTree {
  readonly negation: string | null;
  readonly nodes: readonly {
    readonly path: string;
    readonly text: string;
    readonly negation: string | null;
    readonly pTrue: number | null;
    readonly pTrueOfNegation: number | null;
  }[];
}

export interface CheckOptions {
  readonly method?: Method;
  /** Departures from the method's own tree, as in the paper's ablations. */
  readonly shape?: Partial<TreeShape>;
  /** How many chains or facts `self-consistency` and `knowledge` sample. */
  readonly samples?: number;
  /** Grows no tree for a claim that a fitted model believes at first asking. */
  readonly brief?: boolean;
  /** Default: the profiles that ship. Asked after the first reply, which is when some servers name their model. */
  readonly profileFor?: (model: string) => Profile;
  /** The user has agreed that a remote language model may read private passages. */
  readonly shareEvidence?: boolean;
  /** Called as the tree grows. `report` is provisional. */
  readonly onProgress?: (progress: CheckProgress) => void;
}

export interface TreeShape {
  readonly depth: number;
  /** Explanations for each answer at depth 1. */
  readonly width: number;
  /** `adaptive` samples at depth 1 and is greedy below. */
  readonly decoding: 'adaptive' | 'greedy' | 'nucleus';
  readonly abductive: boolean;
  readonly negation: 'model' | 'prefix';
  readonly consistency: 'verifier' | 'likelihood';
}

export interface CheckProgress {
  /** A few plain words, such as "Writing explanations". */
  readonly stage: string;
  readonly report: Report;
}
