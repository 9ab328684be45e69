import { readFile, stat } from 'node:fs/promises';
import { notText, refuseBinary, refuseOversized } from '../documents/limits.js';
import { MaieuticError } from '../core/errors.js';

/** The text of a file as an editor shows it, without a byte order mark. Refuses what is too large or not UTF-8. */
export async function readTextFile(path: string): Promise<string> {
  const unreadable = (error: Error): never => {
    throw new MaieuticError(
      'unreadable',
      `The file cannot be read (${error.message}). Check its path and permissions.`,
    );
  };
  const stats = await stat(path).catch(unreadable);
  if (!stats.isFile()) unreadable(new Error('it is not a regular file'));
  refuseOversized(stats.size);
  return decodeText(await readFile(path).catch(unreadable));
}

export function decodeText(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw notText();
  }
  refuseBinary(text);
  return text;
}
