import type { Source } from '../core/places.js';
import { termsOf } from '../language/terms.js';

/** A sentence or a table row of a source, or a sentence made from code. */
export interface Passage {
  readonly text: string;
  /** Its document's title, and the heading that it stands under. They often name its subject. */
  readonly headings: readonly string[];
  /** Those of its text and its headings. */
  readonly terms: ReadonlySet<string>;
  /** All passages of its document, in reading order, and its own index there. */
  readonly document: readonly Passage[];
  readonly position: number;
  /** Undefined for text that was given with the claim. */
  cite(): Source | undefined;
}

/**
 * `given`: text that came with the claim. `named`: files that the user chose as sources. `code`: the project's code
 * and comments. `document`: the project's other documents, which are no more likely to be right than the claim's own.
 * `encyclopedia`: articles that were looked up in a wiki or a ZIM file. `web`: pages that a search engine found.
 */
export const SOURCE_KINDS = ['given', 'named', 'code', 'document', 'encyclopedia', 'web'] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

/** What one source has that may bear on a claim. Ranking chooses among its passages. */
export interface Evidence {
  readonly kind: SourceKind;
  /** Whether a remote model needs the user's leave to read it. */
  readonly private: boolean;
  /** Found among the project's files, which nobody chose for the claim. */
  readonly incidental: boolean;
  readonly passages: readonly Passage[];
}

/** Adds a passage to the end of its document. */
export function addPassage(document: Passage[], fields: Pick<Passage, 'text' | 'headings' | 'cite'>): void {
  const terms = new Set(termsOf([...fields.headings, fields.text].join(' ')));
  document.push({ ...fields, terms, document, position: document.length });
}
