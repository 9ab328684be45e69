import type { ProjectFile } from '../../files/project-file.js';
import type { Family } from '../../table/declaration.js';
import type { Declared } from '../../table/table.js';

/** One of the project's own things, which a document has reached. */
export type Thing = {
  readonly name: string;
  readonly family: Family;
  /** Reached by imports alone, rather than by a name or a declared type. */
  readonly isSure: boolean;
  /** A subclass that the page defines, or an instance of one. */
  readonly isExtended?: boolean;
} & (
  | { readonly kind: 'module'; readonly files: readonly ProjectFile[] }
  | {
      readonly kind: 'type' | 'instance' | 'function';
      readonly declared: readonly Declared[];
      /** A method that is reached through its class, and so is given the instance too. */
      readonly isUnbound?: boolean;
    }
  /** Made by the project's code, of a type that is not declared. */
  | { readonly kind: 'result' }
);

/** What looking for a member comes to. Null: it may well exist, and nothing is known of it. */
export type Lookup = Thing | Absence | null;

export interface Absence {
  readonly kind: 'absent';
  /** All of the owner's members are known. Otherwise it is absent only if nothing in the project declares it. */
  readonly isClosed: boolean;
  /** It extends a dependency's class, which may have any member. */
  readonly hasForeignBase?: boolean;
  /** The files that declare the owner and its bases. */
  readonly files: readonly ProjectFile[];
  readonly members: readonly string[];
}
