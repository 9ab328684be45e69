import { MaieuticError } from '../core/errors.js';

/** In bytes for a file, and in UTF-16 units for text that is already open. */
export const SIZE_LIMIT = 10_000_000;
const NESTING_LIMIT = 256;

export function refuseOversized(size: number): void {
  if (size <= SIZE_LIMIT) return;
  throw new MaieuticError(
    'too-large',
    `The document is larger than the limit of ${SIZE_LIMIT / 1e6} MB. Split it, or exclude it from the review.`,
  );
}

export function refuseBinary(text: string): void {
  if (text.includes('\0')) throw notText();
}

export function notText(): MaieuticError {
  return new MaieuticError(
    'not-text',
    'The file is not UTF-8 text: it is binary, or in another encoding that it does not declare, such as Windows-1252. Save it as UTF-8, or exclude it from the review.',
  );
}

export function refuseDeepNesting(depth: number): void {
  if (depth <= NESTING_LIMIT) return;
  throw new MaieuticError(
    'too-nested',
    `The document is nested more than ${NESTING_LIMIT} levels deep. Close what is left open, or exclude it from the review.`,
  );
}
