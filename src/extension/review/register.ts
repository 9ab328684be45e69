import * as vscode from 'vscode';
import type { Annotations } from '../draft/annotations.js';
import type { Host } from '../host.js';
import type { Reviews } from './reviews.js';

/** Parsers, indexes and providers are loaded by the first review. */
export function registerReview(host: Host, annotations: Annotations): void {
  let loaded: Promise<Reviews> | undefined;
  const reviews = (): Promise<Reviews> =>
    (loaded ??= import('./reviews.js').then(({ Reviews }) => {
      const created = new Reviews(host, annotations);
      host.context.subscriptions.push(created);
      return created;
    }));
  const onSave = async (uri: vscode.Uri): Promise<void> => {
    if (!vscode.workspace.getConfiguration('maieutic.review', uri).get('onSave')) return;
    await (await reviews()).reviewSaved(uri);
  };
  host.context.subscriptions.push(
    vscode.commands.registerCommand('maieutic.reviewDocument', async (uri?: unknown) =>
      (await reviews()).reviewDocument(uri instanceof vscode.Uri ? uri : undefined),
    ),
    vscode.commands.registerCommand('maieutic.reviewWorkspace', async () =>
      (await reviews()).reviewWorkspace(),
    ),
    vscode.commands.registerCommand('maieutic.clearReview', async () => (await loaded)?.clear()),
    vscode.commands.registerCommand('maieutic.restoreDismissed', async () =>
      (await import('./dismissals.js')).restoreDismissed(host),
    ),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => onSave(uri)),
    vscode.workspace.onDidSaveNotebookDocument(({ uri }) => onSave(uri)),
  );
}
