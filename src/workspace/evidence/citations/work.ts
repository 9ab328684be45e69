import type { Citation } from '../../../documents/document.js';
import type { Passage } from '../../../evidence/passage.js';

/** What was read of a cited work. */
export interface Work {
  readonly passages: readonly Passage[];
  /** False for an abstract or a teaser, whose silence means nothing. */
  readonly isWhole: boolean;
  /** All its prose, with the headings. */
  readonly text: string;
}

/** What came of looking for a work. */
export interface Found {
  readonly work?: Work;
  /** As its publisher has it. */
  readonly title?: string;
  /** Why it was not read, or only in part, as a sentence. */
  readonly unread?: string;
  /** What is wrong with the citation, as a sentence. */
  readonly fault?: string;
}

export interface Cited extends Found {
  readonly citation: Citation;
}

/** The sources that ought to state a sentence. */
export interface Expected {
  /** None for the named sources at large. */
  readonly cited: readonly Cited[];
  readonly passages: readonly Passage[];
}
