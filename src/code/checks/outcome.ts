import type { Span } from '../../core/places.js';
import type { ProjectFile } from '../files/project-file.js';
import type { Line } from '../page/page.js';

/** A value in a sentence, held against the one in the project. */
export interface Comparison {
  readonly line: Line;
  readonly agrees: boolean;
  /** Where `line.marked` has the value. */
  readonly stated: Span;
  /** What the project says, as a sentence, and where. */
  readonly statement: string;
  readonly file: ProjectFile;
  readonly span: Span;
  /** The sentence may be about another setting. */
  readonly isGuess?: boolean;
  /** An edit of `line.marked` that makes it agree. */
  readonly fix?: { readonly span: Span; readonly text: string };
}

/** Something that a document mentions and the project lacks. */
export interface StaleReference {
  readonly span: Span;
  readonly message: string;
  /** What probably belongs at `span`. */
  readonly replacement?: string;
  /** It may belong to a dependency or to the reader. */
  readonly isGuess?: boolean;
  /** Nothing is missing, but a count, or a default in a signature, is wrong. */
  readonly isWrongValue?: boolean;
  /** It is in a link's target, which is no part of what a sentence claims. */
  readonly isLink?: boolean;
  readonly related?: { readonly file: ProjectFile; readonly span: Span };
}

/** Dismissals are made from messages, so every check that finds a name missing says it in these words. */
export const missingName = (name: string): string => `The project's code has no "${name}".`;
