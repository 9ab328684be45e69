import * as vscode from 'vscode';
import { MaieuticError } from '../core/errors.js';
import type { Source } from '../core/places.js';
import type { Place } from './checks/check.js';
import { reveal } from './checks/origin.js';
import { sourceUri } from './checks/sources.js';
import { openPage } from './pages.js';
import { editorRange } from './ranges.js';
import { sourceTextUri } from './sources/address.js';

/** Shows a cited passage. A relative path starts at the workspace folder of `place`. */
export async function openSource(source: Source, quote: string, place: Place | undefined): Promise<void> {
  const { path, range, page } = source;
  if (page) return openPage(page.entry ? { ...source, path: sourceUri(path, place).fsPath } : source);
  try {
    const uri = sourceUri(path, place);
    const text = sourceTextUri(uri.fsPath, range.start.line, quote);
    await reveal(text ?? uri, text ? new vscode.Range(0, 0, 0, 0) : editorRange(range));
  } catch {
    throw new MaieuticError(
      'source-unopened',
      `${path} cannot be opened as text. It may have been moved or removed.`,
    );
  }
}
