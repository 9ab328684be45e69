import * as vscode from 'vscode';
import type { Source } from '../core/places.js';
import { sourceLabel, sourceLink } from '../presentation/statement.js';

const SCHEME = 'maieutic-page';

type Cited = Source & { readonly quote?: string };

/** A diagnostic can point only at a document, so a cited page gets one: the quotation, and the link to it. */
export function registerPages(): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent({ query }) {
      const cited = JSON.parse(Buffer.from(query, 'base64url').toString()) as Cited;
      return [cited.quote, sourceLabel(cited), sourceLink(cited)].filter(Boolean).join('\n\n');
    },
  });
}

export function pageLocation(source: Source, quote?: string): vscode.Location {
  const query = Buffer.from(JSON.stringify({ ...source, quote })).toString('base64url');
  const path = `/${source.page?.title.replaceAll('/', ' ')}`;
  return new vscode.Location(vscode.Uri.from({ scheme: SCHEME, path, query }), new vscode.Position(0, 0));
}

export async function openPage(source: Source): Promise<void> {
  const link = sourceLink(source);
  // Given as text, the address keeps the escapes that a Uri would undo.
  if (link) await vscode.commands.executeCommand('vscode.open', link);
}
