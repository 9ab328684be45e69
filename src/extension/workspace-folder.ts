import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';

/** The file that a document is part of: its notebook, for a cell. */
export function fileOf(uri: vscode.Uri): vscode.Uri {
  if (uri.scheme !== 'vscode-notebook-cell') return uri;
  return vscode.workspace.notebookDocuments.find((notebook) => notebook.uri.path === uri.path)?.uri ?? uri;
}

/** The workspace folder that a document belongs to. Text that has no file yet belongs to the first. */
export function folderOf(uri: vscode.Uri | undefined): vscode.WorkspaceFolder | undefined {
  const file = uri && fileOf(uri);
  return file && file.scheme !== 'untitled'
    ? vscode.workspace.getWorkspaceFolder(file)
    : vscode.workspace.workspaceFolders?.[0];
}

/** How reports name a file: by its path, or by its URI where it is not on a disk. */
export function pathOf(uri: vscode.Uri): string {
  return uri.scheme === 'file' ? uri.fsPath : uri.toString();
}

/** The reverse of `pathOf`. */
export function uriOf(path: string): vscode.Uri {
  return isAbsolute(path) ? vscode.Uri.file(path) : vscode.Uri.parse(path);
}

/** The texts that make up a file: the cells of an open notebook, or else the file itself. */
export function partsOf(uri: vscode.Uri): vscode.Uri[] {
  const path = pathOf(fileOf(uri));
  const notebook = vscode.workspace.notebookDocuments.find((open) => pathOf(open.uri) === path);
  return notebook?.getCells().map(({ document }) => document.uri) ?? [uri];
}

/** The notebook or the document in front. While the panel has the focus, no text editor is active. */
export function activeDocument(): vscode.Uri | undefined {
  const { activeNotebookEditor, activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = activeTextEditor ?? visibleTextEditors.find(({ viewColumn }) => viewColumn);
  return activeNotebookEditor?.notebook.uri ?? editor?.document.uri;
}
