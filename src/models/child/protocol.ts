import type { Failure } from '../../core/errors.js';

/** What a child offers. Inputs and results cross by structured clone, so typed arrays and maps are fine. */
export type Methods = Record<string, (input: never, call: ServedCall) => unknown>;

export interface ServedCall {
  /** Aborts when the caller has given up. It can only do so while the child's event loop turns. */
  readonly signal: AbortSignal;
  /** Tells the caller how much of the work is done, from 0 to 1. */
  readonly progress: (fraction: number) => void;
}

export type ToChild = { readonly id: number } & (
  { readonly kind: 'call'; readonly method: string; readonly input: unknown } | { readonly kind: 'cancel' }
);

export type ToParent = { readonly id: number } & (
  | { readonly kind: 'progress'; readonly fraction: number }
  | { readonly kind: 'result'; readonly value: unknown }
  | { readonly kind: 'failure'; readonly failure: Failure }
  /** An unexpected error, after which the child is not to be trusted. `lack` is from `missingLibrary`. */
  | { readonly kind: 'fault'; readonly cause: string; readonly lack?: string }
);
