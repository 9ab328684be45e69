import { basename } from 'node:path';
import * as vscode from 'vscode';
import { isPdf } from '../../code/files/kinds.js';
import { ProjectFile } from '../../code/files/project-file.js';
import { MaieuticError } from '../../core/errors.js';
import { isSecretPath } from '../../documents/secrets/files.js';
import { findQuotation } from '../../language/quotation.js';
import { readEvidenceFile } from '../../workspace/evidence/files.js';
import { stampOf } from '../../workspace/evidence/listing.js';
import type { Host } from '../host.js';
import { shownAt } from './address.js';

/** As it was read for evidence, with its secrets masked. */
export async function sourceText(uri: vscode.Uri, host: Host): Promise<string> {
  const { path, page } = shownAt(uri);
  const listed = { path, name: basename(path), kind: 'named' } as const;
  const stamp = isSecretPath(path) ? null : await stampOf(listed);
  const file = stamp && (await readEvidenceFile(listed, stamp.size, new AbortController().signal));
  if (!(file instanceof ProjectFile))
    throw new MaieuticError('source-unopened', `${path} cannot be read. It may have been moved or removed.`);
  if (isPdf(path)) {
    const pages = file.text.split('\f').map((text, at) => `[Page ${at + 1}]\n\n${text.trim()}`);
    // A sentence may carry on over the page.
    return (page === undefined ? pages : pages.slice(page, page + 2)).join('\n\n');
  }
  const { sentences } = await (await host.reader()).read(path, file.text);
  return sentences
    .map(({ text, block }, at) => text + (sentences[at + 1]?.block === block ? ' ' : '\n\n'))
    .join('');
}

export function markQuotation(editor: vscode.TextEditor, mark: vscode.TextEditorDecorationType): void {
  const { document } = editor;
  const ranges = findQuotation(document.getText(), shownAt(document.uri).quote ?? '').map(
    ({ start, end }) => new vscode.Range(document.positionAt(start), document.positionAt(end)),
  );
  editor.setDecorations(mark, ranges);
  if (ranges[0]) editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
