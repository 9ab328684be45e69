import { isAbsolute, sep } from 'node:path';
import * as vscode from 'vscode';
import type { Report } from '../../reasoning/report/report.js';
import { isInside, portablePath } from '../../system/paths.js';
import { projectRootOf } from '../project-root.js';
import { folderOf, pathOf } from '../workspace-folder.js';
import type { Place } from './check.js';

/** Names sources from the workspace folder, so that a shared report reads well and gives no home folder away. */
export function withRelativeSources(report: Report, place: Place | undefined): Report {
  const folder = folderAround(place);
  if (!folder) return report;
  const separator = folder.scheme === 'file' ? sep : '/';
  const prefix = pathOf(folder) + separator;
  const root = projectRootOf(place && vscode.Uri.parse(place.uri));
  const nodes = report.nodes.map((node) => {
    if (!node.source || (node.source.page && !node.source.page.entry)) return node;
    // The project may reach above the folder.
    if (root && isAbsolute(node.source.path) && isInside(root, node.source.path))
      return { ...node, source: { ...node.source, path: portablePath(folder.fsPath, node.source.path) } };
    if (!node.source.path.startsWith(prefix)) return node;
    const path = node.source.path.slice(prefix.length).replaceAll(separator, '/');
    return { ...node, source: { ...node.source, path } };
  });
  return { ...report, nodes };
}

export function sourceUri(path: string, place: Place | undefined): vscode.Uri {
  const folder = folderAround(place);
  return folder && !isAbsolute(path) ? vscode.Uri.joinPath(folder, path) : vscode.Uri.file(path);
}

function folderAround(place: Place | undefined): vscode.Uri | undefined {
  return folderOf(place && vscode.Uri.parse(place.uri))?.uri;
}
