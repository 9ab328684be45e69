import type { Span } from '../../core/places.js';

/** What one file declares. */
export interface FileDeclarations {
  /** By name. */
  readonly declarations: ReadonlyMap<string, readonly Declaration[]>;
  /** The content of its short strings. Code makes names from them, and events and environment variables are among them. */
  readonly strings: ReadonlySet<string>;
  /** Its command-line flags, with their dashes. */
  readonly flags: ReadonlySet<string>;
  /** Its comments and docstrings, in order. */
  readonly comments: readonly Span[];
}

export interface Declaration {
  readonly name: string;
  readonly kind: 'type' | 'function' | 'value' | 'import';
  /** The type or object that it is a member of; `TOP`, `LOCAL`, or `ANY` for a property of some other object. */
  readonly owner: string;
  readonly span: Span;
  /** What a type extends or embeds, as written. */
  readonly bases?: readonly string[];
  readonly parameters?: readonly Parameter[];
  /** The named type of a value, or of a function's result. */
  readonly type?: string;
  /** Those that may change what it has or takes. */
  readonly decorators?: readonly string[];
  /** What an import leads to: a module, perhaps relative, and a name in it. */
  readonly imports?: { readonly module: string; readonly name?: string };
}

export const TOP = '';
export const LOCAL = '(local)';
export const ANY = '(any)';

export interface Parameter {
  /** Empty where it is destructured. */
  readonly name: string;
  /** `rest` takes any further arguments, and `keywords` any further keywords. */
  readonly kind: 'plain' | 'keyword-only' | 'rest' | 'keywords';
  /** As written. */
  readonly fallback?: string;
  readonly type?: string;
}

/** The languages whose examples are followed. TypeScript counts as JavaScript. */
export type Family = 'javascript' | 'python' | 'go';
