import * as vscode from 'vscode';
import type { ProseDocument } from '../../documents/document.js';
import { languageOf } from '../../documents/languages.js';
import { unreadReview, type FileReview } from '../../review/result.js';
import type { Inclusions } from '../../workspace/project/included.js';
import { loadProject } from '../../workspace/project/project.js';
import { readTextFile } from '../../workspace/text-file.js';
import { describeFailure } from '../../core/errors.js';
import type { Host } from '../host.js';
import { projectRootOf } from '../project-root.js';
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

/** Names each file of the project that a LaTeX text draws in. The text comes back with a notice of any other. */
export async function followInclusions(
  text: Text,
  inclusions: Inclusions,
  add: (file: vscode.Uri) => void,
): Promise<Text> {
  const { snapshot, document } = text;
  const root =
    snapshot.uri.scheme === 'file' && languageOf(snapshot.path) === 'latex' && projectRootOf(snapshot.uri);
  if (!root) return text;
  const place = { path: snapshot.uri.fsPath, project: await loadProject(root) };
  const { paths, notices } = await inclusions.of(place, document);
  for (const path of paths) add(vscode.Uri.file(path));
  return { snapshot, document: { ...document, notices: [...document.notices, ...notices] } };
}

/** The texts that make up a file: the cells of an open notebook, or else the file itself. */
export function partsOf(uri: vscode.Uri): vscode.Uri[] {
  const path = pathOf(fileOf(uri));
  const notebook = vscode.workspace.notebookDocuments.find((open) => pathOf(open.uri) === path);
  return notebook?.getCells().map(({ document }) => document.uri) ?? [uri];
}

const openCopyOf = (uri: vscode.Uri): vscode.TextDocument | undefined =>
  vscode.workspace.textDocuments.find((open) => pathOf(open.uri) === pathOf(uri));
