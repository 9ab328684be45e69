import type { Span } from '../core/places.js';

/** Stands for each character of a secret. It means nothing in any format, and is no part of a word. */
export const MASK = '▒';

export interface ProseDocument {
  readonly path: string;
  /** The text that the spans refer to, with its secrets masked. */
  readonly text: string;
  readonly sentences: readonly Sentence[];
  /** Inline code and link targets, in headings and tables too. */
  readonly mentions: readonly Mention[];
  /** Syntax errors and other reasons why part of the file was not read as usual. */
  readonly notices: readonly string[];
}

export interface Sentence {
  /** Prose without markup, on one line. Inline code keeps its text. */
  readonly text: string;
  readonly span: Span;
  /** Shared by the sentences of one paragraph, list item, cell or comment. */
  readonly block: number;
  readonly role: 'body' | 'heading' | 'cell';
  /**
   * What it stands under, outermost first: headings, the leads of enclosing list items, a table row's first cell.
   * One that an ignore comment covers is given as "…".
   */
  readonly outline: readonly string[];
  /** For a table cell, its column's heading. */
  readonly column?: string;
  /** A formula, variable or reference was left out of `text`, which therefore says less than the author did. */
  readonly incomplete?: true;
  /** It has a formula or a cross-reference, whose symbols mean something only in this document. */
  readonly symbolic?: true;
  /** Covered by an ignore comment. */
  readonly ignored?: true;
  /** It stands in a footnote or a caption. */
  readonly aside?: true;
  readonly citations?: readonly Citation[];
}

export interface Citation {
  /** `key`: of a bibliography's entry. `note`: an address in the sentence's footnote. `link`: one in the sentence. */
  readonly kind: 'key' | 'note' | 'link';
  readonly target: string;
  /** Where the sentence has it. */
  readonly span: Span;
}

export interface Mention {
  /** `code-block` is a whole fenced or literal block, which is never prose. */
  readonly kind: 'code' | 'code-block' | 'link';
  readonly text: string;
  readonly span: Span;
}
