import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { createPause } from '../../core/pace.js';
import { loadProject } from '../../workspace/project/project.js';
import { listCandidates, selectedBy, type Reviewable } from '../../workspace/project/reviewable.js';
import { projectRootOf } from '../project-root.js';

/** What `maieutic review` takes from a workspace folder: each file by the rules of its own project. */
export async function documentsIn(
  { fsPath: folder }: vscode.Uri,
  signal: AbortSignal,
): Promise<Reviewable[]> {
  const pause = createPause(signal);
  const filters = new Map<string, ReturnType<typeof selectedBy>>();
  const roots = new Map<string, string | undefined>();
  const documents: Reviewable[] = [];
  for (const candidate of await listCandidates(folder, Infinity, signal)) {
    await pause();
    const { path } = candidate;
    if (!roots.has(dirname(path))) roots.set(dirname(path), projectRootOf(vscode.Uri.file(path)));
    const root = roots.get(dirname(path));
    if (!filters.has(root ?? ''))
      filters.set(root ?? '', selectedBy(root ? await loadProject(root) : { root: folder, exclude: [] }));
    if (filters.get(root ?? '')!(candidate)) documents.push(candidate);
  }
  return documents;
}
