import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { openEvidence, type ProjectEvidence } from '../../workspace/evidence/project-evidence.js';
import { loadProject, PROJECT_FILE, type Project } from '../../workspace/project/project.js';
import { findFolderWith, isInside } from '../../system/paths.js';
import type { Host } from '../host.js';
import { fileOf, folderOf } from '../workspace-folder.js';

export interface OpenProject {
  readonly project: Project;
  readonly evidence: ProjectEvidence;
}

const indexes = new Map<string, { readonly sources: string; readonly evidence: ProjectEvidence }>();
const updated = new vscode.EventEmitter<string>();
let watching = false;

/** Gives the path of a file whose text has changed, on disk or in the editor. */
export const onDidUpdateEvidence = updated.event;

/** The project file is read each time. The index is opened once for each project, and kept current. */
export async function projectOf(
  host: Host,
  document: vscode.Uri | undefined,
): Promise<OpenProject | undefined> {
  const root = projectRootOf(document);
  if (!root) return undefined;
  const project = await loadProject(root);
  const sources = JSON.stringify(project.sources);
  const known = indexes.get(root);
  if (known?.sources === sources) return { project, evidence: known.evidence };
  known?.evidence.dispose();
  const evidence = openEvidence({ root, sources: [...project.sources] }, async (path, text) =>
    (await host.reader()).read(path, text),
  );
  indexes.set(root, { sources, evidence });
  for (const open of vscode.workspace.textDocuments) {
    if (open.isDirty && isInProject(root, open.uri)) evidence.update(open.uri.fsPath, open.getText());
  }
  if (!watching) host.context.subscriptions.push(watch());
  watching = true;
  return { project, evidence };
}

/** The nearest folder with a project file, or else the workspace folder. An untrusted workspace has no say. */
export function projectRootOf(document: vscode.Uri | undefined): string | undefined {
  const folder = folderOf(document)?.uri;
  if (!vscode.workspace.isTrusted || folder?.scheme !== 'file') return undefined;
  const file = document && fileOf(document);
  const nested = file?.scheme === 'file' && findFolderWith(dirname(file.fsPath), [PROJECT_FILE]);
  return nested && isInside(folder.fsPath, nested) ? nested : folder.fsPath;
}

const isInProject = (root: string, uri: vscode.Uri): boolean =>
  uri.scheme === 'file' && isInside(root, uri.fsPath);

const TYPING_PAUSE_MS = 700;

function watch(): vscode.Disposable {
  const pending = new Map<string, vscode.Uri>();
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    for (const [path, uri] of pending) {
      const unsaved = vscode.workspace.textDocuments.find(
        (open) => open.isDirty && open.uri.toString() === uri.toString(),
      );
      for (const [root, { evidence }] of indexes)
        if (isInProject(root, uri)) evidence.update(path, unsaved?.getText());
      updated.fire(path);
    }
    pending.clear();
  };
  const note = (uri: vscode.Uri): void => {
    if (uri.scheme !== 'file') return;
    pending.set(uri.fsPath, uri);
    clearTimeout(timer);
    timer = setTimeout(flush, TYPING_PAUSE_MS);
  };
  const watcher = vscode.workspace.createFileSystemWatcher('**');
  return vscode.Disposable.from(
    watcher,
    watcher.onDidChange(note),
    watcher.onDidCreate(note),
    watcher.onDidDelete(note),
    vscode.workspace.onDidChangeTextDocument(({ document }) => note(document.uri)),
    new vscode.Disposable(() => {
      clearTimeout(timer);
      for (const { evidence } of indexes.values()) evidence.dispose();
    }),
  );
}
