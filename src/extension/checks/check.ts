import type { Report } from '../../reasoning/report/report.js';
import type { Basis } from '../follow/basis.js';

/** One entry of the history. */
export interface Check {
  readonly version: 1;
  readonly id: string;
  /** In milliseconds since 1970. */
  readonly checkedAt: number;
  readonly report: Report;
  /** Absent for a report that was opened from a file. */
  readonly place?: Place;
  /** Whether its verdict is shown wherever all that it rests on is unchanged. */
  readonly marked: boolean;
}

/** Where the claim stood when it was checked. */
export interface Place {
  readonly uri: string;
  /** The source text, with its markup. */
  readonly quote: string;
  readonly start: number;
  readonly line: number;
  /** Checks of release 0.1 lack it. */
  readonly basis?: Basis;
}
