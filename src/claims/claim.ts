import type { ProseDocument, Sentence } from '../documents/document.js';

/** A sentence that asserts something, and where it stands. */
export interface Claim {
  readonly document: ProseDocument;
  readonly sentence: Sentence;
}
