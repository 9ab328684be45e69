import * as vscode from 'vscode';
import { describeFailure } from '../../core/errors.js';
import type { Host } from '../host.js';
import { inert } from '../notify.js';
import { onDidUpdateEvidence, projectOf } from '../review/projects.js';
import { sourceTextUri } from './address.js';

let listener: vscode.Disposable | undefined;

/** Each file of each workspace folder's sources, and how it was read. Choosing one shows its text. */
export async function sourceItems(host: Host, refresh: () => void): Promise<vscode.TreeItem[]> {
  if (!listener) host.context.subscriptions.push((listener = onDidUpdateEvidence(refresh)));
  const items = new Map<string, vscode.TreeItem>();
  for (const folder of vscode.workspace.workspaceFolders ?? []) {
    try {
      const sources = (await (await projectOf(host, folder.uri))?.evidence.sources()) ?? [];
      for (const { path, name, isRead, how } of sources) {
        const uri = sourceTextUri(path) ?? vscode.Uri.file(path);
        items.set(path, {
          label: inert(name),
          // A reason starts with the path, which the label has already.
          description: inert(isRead ? how : how.replace(/^.*? evidence: /, 'Not read: ')),
          tooltip: how,
          iconPath: new vscode.ThemeIcon(isRead ? 'book' : 'warning'),
          command: isRead ? { title: 'Show Text', command: 'vscode.open', arguments: [uri] } : undefined,
        });
      }
    } catch (error) {
      const { message } = describeFailure(error);
      items.set(message, {
        label: inert(message),
        tooltip: message,
        iconPath: new vscode.ThemeIcon('error'),
      });
    }
  }
  return [...items.values()];
}
