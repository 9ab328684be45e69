import type { Span } from '../../core/places.js';
import type { Manifest } from '../declarations/manifests.js';
import type { ProjectFile } from '../files/project-file.js';
import type { ProjectIndex } from '../files/project-index.js';
import type { Line } from './page.js';

/** A project, as one of its documents sees it. */
export interface Surroundings {
  readonly index: ProjectIndex;
  /** The document's own path from the root, with forward slashes. */
  readonly name: string;
  /** Those of the folders that hold the document come first, innermost first. */
  readonly manifests: readonly Manifest[];
  /** The paths of all files from the root, read or not. */
  readonly paths: ReadonlySet<string>;
  /** Whether there is anything at a path from the root. An ignored path may be built later, so it counts. */
  exists(name: string): Promise<boolean>;
  pause(): Promise<void>;
}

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
  /** An edit of `line.marked` that makes it agree. */
  readonly fix?: { readonly span: Span; readonly text: string };
}

/** Something that a document mentions and the project lacks. */
export interface StaleReference {
  readonly span: Span;
  readonly message: string;
  /** What probably belongs at `span`. */
  readonly replacement?: string;
  readonly related?: { readonly file: ProjectFile; readonly span: Span };
}
