import * as vscode from 'vscode';
import { MaieuticError } from '../../core/errors.js';
import { refuseUnusable } from '../../workspace/evidence/store.js';
import { addSource } from '../../workspace/project/project.js';
import { projectRootOf } from '../project-root.js';

/** Adds files or folders to the sources of their project. With none, it asks for some. */
export async function useAsSource(given: readonly vscode.Uri[]): Promise<void> {
  const uris =
    given.length > 0
      ? given
      : await vscode.window.showOpenDialog({
          canSelectMany: true,
          openLabel: 'Use as Source',
          defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
        });
  for (const uri of uris ?? []) {
    const root = vscode.workspace.getWorkspaceFolder(uri) && projectRootOf(uri);
    if (!root) {
      throw new MaieuticError(
        'source-outside',
        'A source must lie in a trusted workspace folder on a disk. Copy it there, and try again.',
      );
    }
    // Once in the project file, a source that cannot be read would stop every review.
    await refuseUnusable(uri.fsPath);
    await addSource(root, uri.fsPath);
  }
  if (uris?.length) await vscode.commands.executeCommand('maieutic.sources.focus');
}
