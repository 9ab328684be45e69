import { readFile, stat } from 'node:fs/promises';
import sniffEncoding from 'html-encoding-sniffer';
import { MaieuticError } from '../core/errors.js';
import { languageOf, type PackedFormat } from '../documents/languages.js';
import { notText, refuseBinary, refuseOversized } from '../documents/limits.js';

/** The text of a file as an editor shows it, without a byte order mark. Refuses what is too large or not text. */
export async function readTextFile(path: string): Promise<string> {
  return decodeText(await readBytes(path), path);
}

/** A .docx or .odt file as HTML, with a line for each paragraph. */
export async function readOfficeFile(
  path: string,
  format: PackedFormat,
  signal: AbortSignal,
): Promise<string> {
  const bytes = await readBytes(path);
  return (await import('./reader/convert.js')).convert({ format, bytes }, signal).catch((error: Error) => {
    signal.throwIfAborted();
    throw new MaieuticError(
      'unreadable',
      `The file cannot be read as .${format} (${error.message}). Save it again, without a password.`,
    );
  });
}

async function readBytes(path: string): Promise<Uint8Array> {
  const unreadable = (error: Error): never => {
    throw new MaieuticError(
      'unreadable',
      `The file cannot be read (${error.message}). Check its path and permissions.`,
    );
  };
  const stats = await stat(path).catch(unreadable);
  if (!stats.isFile()) unreadable(new Error('it is not a regular file'));
  refuseOversized(stats.size);
  return readFile(path).catch(unreadable);
}

/** As UTF-8, unless a byte order mark or an HTML page's own declaration names another encoding. */
export async function decodeText(bytes: Uint8Array, path = ''): Promise<string> {
  // Only HTML is searched for a declaration.
  const options = { xml: languageOf(path) !== 'html', defaultEncoding: 'UTF-8' };
  const encoding = sniffEncoding(bytes, options);
  let text: string;
  try {
    // Node 20 decodes Windows-1252 wrongly.
    text = encoding.startsWith('UTF-')
      ? new TextDecoder(encoding, { fatal: true }).decode(bytes)
      : (await import('iconv-lite')).default.decode(bytes, encoding);
  } catch {
    throw notText();
  }
  refuseBinary(text);
  return text;
}
