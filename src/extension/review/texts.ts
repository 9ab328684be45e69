import * as vscode from 'vscode';
import type { ProseDocument } from '../../documents/document.js';
import { unreadReview, type FileReview } from '../../review/result.js';
import { readTextFile } from '../../workspace/text-file.js';
import { describeFailure } from '../../core/errors.js';
import type { Host } from '../host.js';
import { fileOf, pathOf } from '../workspace-folder.js';
import type { Results } from './results.js';
import { Snapshot } from './snapshot.js';

export interface Text {
  readonly snapshot: Snapshot;
  readonly document: ProseDocument;
}

/** The editor's copy wins over the disk's. A file that cannot be read gives, and shows, its failed review. */
export async function takeText(
  host: Host,
  results: Results,
  uri: vscode.Uri,
  signal: AbortSignal,
): Promise<Text | FileReview> {
  let snapshot = new Snapshot(uri, '');
  try {
    const saved = openCopyOf(uri) ? '' : await readTextFile(uri.fsPath);
    const open = openCopyOf(uri);
    snapshot = results.follow(new Snapshot(uri, open?.getText() ?? saved, open));
    const reader = await host.reader();
    return { snapshot, document: await reader.read(snapshot.path, snapshot.text, open?.languageId, signal) };
  } catch (error) {
    signal.throwIfAborted();
    const review = unreadReview(snapshot.path, describeFailure(error));
    results.set({ snapshot, review, together: new Map() });
    return review;
  }
}

/** The texts that make up a file: the cells of an open notebook, or else the file itself. */
export function partsOf(uri: vscode.Uri): vscode.Uri[] {
  const path = pathOf(fileOf(uri));
  const notebook = vscode.workspace.notebookDocuments.find((open) => pathOf(open.uri) === path);
  return notebook?.getCells().map(({ document }) => document.uri) ?? [uri];
}

const openCopyOf = (uri: vscode.Uri): vscode.TextDocument | undefined =>
  vscode.workspace.textDocuments.find((open) => pathOf(open.uri) === pathOf(uri));
