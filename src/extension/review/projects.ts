import * as vscode from 'vscode';
import { openEvidence, type ProjectEvidence } from '../../workspace/evidence/project-evidence.js';
import { loadProject, type Project } from '../../workspace/project/project.js';
import { isInside } from '../../system/paths.js';
import type { Host } from '../host.js';
import { projectRootOf } from '../project-root.js';

export interface OpenProject {
  readonly project: Project;
  readonly evidence: ProjectEvidence;
}

const indexes = new Map<string, { readonly sources: string; readonly evidence: ProjectEvidence }>();
const updated = new vscode.EventEmitter<readonly string[]>();
let watcher: Watcher | undefined;

/** Gives the paths of the files and folders that have changed, on disk or in the editor. */
export const onDidUpdateEvidence = updated.event;

/** The project file is read each time. The index is opened once for each project, and kept current. */
export async function projectOf(
  host: Host,
  document: vscode.Uri | undefined,
): Promise<OpenProject | undefined> {
  const root = projectRootOf(document);
  if (!root) return undefined;
  const project = await loadProject(root);
  watcher?.flush();
  const settings = vscode.workspace.getConfiguration('maieutic.citations');
  const proxy = vscode.workspace.getConfiguration('http').inspect<string>('proxy')?.globalValue;
  const links =
    settings.get('followLinks') === true
      ? { allowedHosts: [...settings.get<string[]>('allowedHosts', [])], proxy }
      : undefined;
  const sources = JSON.stringify([project.sources, links]);
  const known = indexes.get(root);
  if (known?.sources === sources) return { project, evidence: known.evidence };
  known?.evidence.dispose();
  const evidence = openEvidence({ root, sources: [...project.sources], links }, async (path, text) =>
    (await host.reader()).read(path, text),
  );
  indexes.set(root, { sources, evidence });
  for (const open of vscode.workspace.textDocuments) {
    if (open.isDirty && isInProject(root, open.uri)) evidence.update(open.uri.fsPath, open.getText());
  }
  if (!watcher) host.context.subscriptions.push((watcher = watch(host)));
  // The editor watches its workspace, and a project may reach beyond that.
  if (!known && !vscode.workspace.getWorkspaceFolder(vscode.Uri.file(root)))
    host.texts.watch(new vscode.RelativePattern(root, '**'));
  return { project, evidence };
}

const isInProject = (root: string, uri: vscode.Uri): boolean =>
  uri.scheme === 'file' && isInside(root, uri.fsPath);

const TYPING_PAUSE_MS = 700;

interface Watcher extends vscode.Disposable {
  /** Gives the indexes the changes that wait for a pause in typing. */
  flush(): void;
}

function watch({ texts }: Host): Watcher {
  const pending = new Map<string, vscode.Uri>();
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    for (const [path, uri] of pending) {
      const unsaved = vscode.workspace.textDocuments.find(
        (open) => open.isDirty && open.uri.toString() === uri.toString(),
      );
      for (const [root, { evidence }] of indexes)
        if (isInProject(root, uri)) evidence.update(path, unsaved?.getText());
    }
    const paths = [...pending.keys()];
    pending.clear();
    if (paths.length > 0) updated.fire(paths);
  };
  const note = (uri: vscode.Uri): void => {
    if (uri.scheme !== 'file') return;
    pending.set(uri.fsPath, uri);
    clearTimeout(timer);
    timer = setTimeout(flush, TYPING_PAUSE_MS);
  };
  const listener = texts.onDidWrite(note);
  const dispose = (): void => {
    clearTimeout(timer);
    listener.dispose();
    for (const { evidence } of indexes.values()) evidence.dispose();
  };
  return { flush, dispose };
}
