import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { findProjectRoot } from '../workspace/project/project.js';
import { fileOf, folderOf } from './workspace-folder.js';

/**
 * The root that the terminal would find from the document's workspace folder; it may lie above that folder.
 * An untrusted workspace has no say, and nor has the folder of a file from outside the workspace.
 */
export function projectRootOf(document: vscode.Uri | undefined): string | undefined {
  const folder = folderOf(document)?.uri;
  if (!vscode.workspace.isTrusted || folder?.scheme !== 'file') return undefined;
  const file = document && fileOf(document);
  const isBelow = file?.scheme === 'file' && file.fsPath !== folder.fsPath;
  return findProjectRoot(isBelow ? dirname(file.fsPath) : folder.fsPath, [folder.fsPath]) ?? undefined;
}
