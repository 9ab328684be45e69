import type { Failure } from '../core/errors.js';
import type { Range, Source } from '../core/places.js';
import type { Rule, Severity } from '../core/rules.js';
import type { Report } from '../reasoning/report/report.js';

/** One entry of `files` in the output of `maieutic review --format json`. */
export interface FileReview {
  readonly path: string;
  readonly notices: readonly string[];
  readonly sentences: readonly SentenceReview[];
  readonly findings: readonly RatedFinding[];
  /** How many more findings were dismissed, if any. */
  readonly dismissed?: number;
  /** Set where the file could not be read at all. */
  readonly error?: Failure;
}

/** A sentence has reports, or says why it was skipped, or has an error. */
export interface SentenceReview {
  readonly text: string;
  readonly range: Range;
  readonly reports: readonly Report[];
  readonly skipped?: string;
  readonly error?: Failure;
}

export interface Finding {
  readonly rule: Rule;
  /** Default: that of its rule. */
  readonly severity?: Severity;
  /** A dead link or anchor, which has no bearing on whether its sentence is true. */
  readonly isLink?: true;
  /** A rule that finds the same fault, and names it better. */
  readonly repeats?: Rule;
  readonly range: Range;
  readonly message: string;
  /** The other side of a contradiction, or the evidence. */
  readonly related: readonly (Source & { readonly quote?: string })[];
  /** Made from content, not position, so that a dismissal survives edits. */
  readonly key: string;
  readonly fix?: { readonly range: Range; readonly text: string };
}

export interface RatedFinding extends Finding {
  readonly severity: Severity;
}

export function inReadingOrder({ range: a }: Finding, { range: b }: Finding): number {
  return a.start.line - b.start.line || a.start.character - b.start.character;
}

/** For a file that is passed over on purpose, which is no failure. */
export function leftOutReview(path: string, notice: string): FileReview {
  return { path, notices: [notice], sentences: [], findings: [] };
}

export function unreadReview(path: string, error: Failure): FileReview {
  return { path, notices: [], sentences: [], findings: [], error };
}
