import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { createPause } from '../../core/pace.js';
import { listFiles, listReviewable } from '../../workspace/project/files.js';
import { loadProject } from '../../workspace/project/project.js';
import { isInside } from '../../system/paths.js';
import { projectRootOf } from '../project-root.js';

/** What `maieutic review` takes from a workspace folder: each file by the rules of its own project. */
export async function documentsIn({ fsPath: folder }: vscode.Uri, signal: AbortSignal): Promise<string[]> {
  const pause = createPause(signal);
  const roots = new Map<string, string | undefined>();
  for (const path of await listFiles(folder, {}, signal)) {
    await pause();
    if (!roots.has(dirname(path))) roots.set(dirname(path), projectRootOf(vscode.Uri.file(path)));
  }
  const documents: string[][] = [];
  for (const root of new Set(roots.values())) {
    const project = root
      ? await loadProject(root)
      : { root: folder, exclude: [], sources: [], dismissed: new Set<string>() };
    const listed = await listReviewable(project, root && isInside(folder, root) ? root : folder, signal);
    documents.push(listed.filter((path) => roots.get(dirname(path)) === root));
  }
  return documents.flat();
}
