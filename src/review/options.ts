import type { ProseDocument } from '../documents/document.js';
import type { FileReview } from './result.js';
import type { Shard } from './shard.js';
import type { Range } from '../core/places.js';
import type { Rule, Severity } from '../core/rules.js';
import type { Claim } from '../claims/claim.js';
import type { Expected } from '../workspace/evidence/citations/work.js';
import type { PipelineOptions, Sources } from '../workspace/pipeline.js';

export interface ReviewOptions extends PipelineOptions {
  readonly evidence?: ReviewEvidence;
  /** The kinds of finding to look for. Default: all. */
  readonly rules?: readonly Rule[];
  /** Overrides the severity of a rule's findings. */
  readonly severityOf?: (rule: Rule) => Severity | undefined;
  /** Narrows the review. Text outside is skipped, but still counts as the other side of a contradiction. */
  readonly selected?: (path: string, range: Range) => boolean;
  /** Each claim and each finding belongs to one shard. */
  readonly shard?: Shard;
  /** Keys of findings that are not to be reported. */
  readonly dismissed?: ReadonlySet<string>;
  /** Claims with the lowest number are checked first. Default: reading order. */
  readonly priority?: (path: string, range: Range) => number;
  readonly onProgress?: (progress: ReviewProgress) => void;
}

export interface ReviewProgress {
  /** Claims that have a result, and claims in all. */
  readonly done: number;
  readonly total: number;
  /** The file that has something new. */
  readonly path: string;
  /** What is known of that file so far. A sentence that is still waiting has no reports. */
  review(): FileReview;
}

/** What a review needs of a project. */
export interface ReviewEvidence extends Sources {
  /** The sources that ought to state a sentence, if any. */
  expectedOf(claim: Claim, signal: AbortSignal): Promise<Expected | undefined>;
  documentAt(path: string): Promise<ProseDocument | undefined>;
}
