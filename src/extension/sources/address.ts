import { basename } from 'node:path';
import * as vscode from 'vscode';
import { packedFormatOf } from '../../documents/languages.js';

export const SOURCE_SCHEME = 'maieutic-source';

export interface Shown {
  readonly path: string;
  /** Of a PDF, from 0. Without it, all the text. */
  readonly page?: number;
  readonly quote?: string;
}

/** Where the editor shows the text of a file that it would open as bytes. Undefined for any other file. */
export function sourceTextUri(path: string, line?: number, quote?: string): vscode.Uri | undefined {
  const format = packedFormatOf(path);
  if (!format) return undefined;
  const page = format === 'pdf' ? line : undefined;
  const query = Buffer.from(JSON.stringify({ path, page, quote } satisfies Shown)).toString('base64url');
  const title = `${basename(path)}, ${page === undefined ? 'text' : `page ${page + 1}`}`;
  return vscode.Uri.from({ scheme: SOURCE_SCHEME, path: `/${title}`, query });
}

export const shownAt = ({ query }: vscode.Uri): Shown =>
  JSON.parse(Buffer.from(query, 'base64url').toString()) as Shown;
