import { MaieuticError } from '../../core/errors.js';
import { Reader } from '../reader/client.js';

/** Not the editor's own reader, so that no document waits behind a long PDF. */
const reader = new Reader();

/** The text of a PDF, with a form feed before each page but the first. A failure's message is its bare cause. */
export function readPdf(bytes: Uint8Array, signal: AbortSignal): Promise<string> {
  return reader.pdf(bytes, signal).catch((error: unknown) => {
    throw error instanceof MaieuticError ? new Error(error.message, { cause: error }) : error;
  });
}
