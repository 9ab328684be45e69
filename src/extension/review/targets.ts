import * as vscode from 'vscode';
import { describeFailure } from '../../core/errors.js';
import type { ProseDocument } from '../../documents/document.js';
import { languageOf } from '../../documents/languages.js';
import { unreadReview, type FileReview } from '../../review/result.js';
import { Inclusions } from '../../workspace/project/included.js';
import { loadProject } from '../../workspace/project/project.js';
import type { Texts } from '../follow/texts.js';
import type { Version } from '../follow/version.js';
import { projectRootOf } from '../project-root.js';
import { fileOf, pathOf } from '../workspace-folder.js';

/** A text to review. */
export interface Target {
  readonly version: Version;
  /** The version's, with a notice of each file that it draws in and that is not reviewed. */
  readonly document: ProseDocument;
}

/** Reads the texts, and with `withIncluded` the project's files that LaTeX draws in. One list for each project. */
export async function readTargets(
  uris: readonly vscode.Uri[],
  withIncluded: boolean,
  texts: Texts,
  signal: AbortSignal,
): Promise<{ projects: [Target, ...Target[]][]; unreadable: FileReview[] }> {
  const byProject = new Map<string | undefined, [Target, ...Target[]]>();
  const unreadable: FileReview[] = [];
  const inclusions = new Inclusions(signal);
  // It grows while it is walked.
  const wanted = new Map(onScreenFirst(uris).map((uri) => [pathOf(uri), uri]));
  for (const [path, uri] of wanted) {
    const version = await texts.read(path, undefined, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      unreadable.push(unreadReview(path, describeFailure(error)));
    });
    if (!version) continue;
    const root = projectRootOf(uri);
    let { document } = version;
    if (withIncluded && root && uri.scheme === 'file' && languageOf(path) === 'latex') {
      const { paths, notices } = await inclusions.of({ path, project: await loadProject(root) }, document);
      for (const file of paths.map((included) => vscode.Uri.file(included))) wanted.set(pathOf(file), file);
      document = { ...document, notices: [...document.notices, ...notices] };
    }
    if (!byProject.get(root)?.push({ version, document })) byProject.set(root, [{ version, document }]);
  }
  return { projects: [...byProject.values()], unreadable };
}

/** Projects, and the exact checks of their files, are taken in this order. */
function onScreenFirst(uris: readonly vscode.Uri[]): vscode.Uri[] {
  const shown = new Set(vscode.window.visibleTextEditors.map(({ document }) => pathOf(fileOf(document.uri))));
  const rank = (uri: vscode.Uri): number => (shown.has(pathOf(fileOf(uri))) ? 0 : 1);
  return uris.toSorted((a, b) => rank(a) - rank(b));
}
