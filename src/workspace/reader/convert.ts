import { MaieuticError } from '../../core/errors.js';
import { Reader } from './client.js';
import type { Conversion } from './conversions.js';

/** Not the editor's own reader, so that no document waits behind a long PDF. */
const reader = new Reader();

/** The text of a PDF, book, office document or web page. A failure's message is its bare cause. */
export function convert(conversion: Conversion, signal: AbortSignal): Promise<string> {
  return reader.convert(conversion, signal).catch((error: unknown) => {
    throw error instanceof MaieuticError
      ? new Error(error.message.replace(/\.$/, ''), { cause: error })
      : error;
  });
}
