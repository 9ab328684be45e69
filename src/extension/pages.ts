import * as vscode from 'vscode';
import { MaieuticError } from '../core/errors.js';
import type { Source } from '../core/places.js';
import { sourceLabel, sourceLink } from '../presentation/statement.js';
import { editorRange } from './ranges.js';
import { reveal } from './checks/origin.js';

const SCHEME = 'maieutic-page';

type Cited = Source & { readonly quote?: string };

/**
 * Shows a cited page as a read-only document, which is all that a diagnostic can point at: the whole article from a
 * ZIM file, and for a page on the web the quotation with its link.
 */
export function registerPages(): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent({ query }) {
      const cited = JSON.parse(Buffer.from(query, 'base64url').toString()) as Cited;
      const text = cited.page?.entry ? await articleText(cited.path, cited.page.entry) : cited.quote;
      return [text, sourceLabel(cited), sourceLink(cited)].filter(Boolean).join('\n\n');
    },
  });
}

/** One line for each passage, as the citation counts them. */
async function articleText(path: string, entry: string): Promise<string> {
  const { Archive } = await import('../workspace/lookup/zim/archive.js');
  const article = await new Archive(path).readEntry(entry, new AbortController().signal);
  if (!article) throw new MaieuticError('source-unopened', `${path} no longer has this article.`);
  return article.passages.map(({ text }) => text).join('\n');
}

export function pageLocation(source: Source, quote?: string): vscode.Location {
  const query = Buffer.from(JSON.stringify({ ...source, quote })).toString('base64url');
  const path = `/${source.page?.title.replaceAll('/', ' ')}`;
  return new vscode.Location(vscode.Uri.from({ scheme: SCHEME, path, query }), editorRange(source.range));
}

/** An article from a ZIM file opens in the editor, so that nothing leaves the machine. */
export async function openPage(source: Source): Promise<void> {
  const link = sourceLink(source);
  // Given as text, the address keeps the escapes that a Uri would undo.
  if (link && !source.page?.entry) return vscode.commands.executeCommand('vscode.open', link);
  const { uri, range } = pageLocation(source);
  await reveal(uri, range).catch(() => {
    throw new MaieuticError(
      'source-unopened',
      `The article cannot be read from ${source.path}. The file may have been moved or replaced.`,
    );
  });
}
