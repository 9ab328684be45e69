import * as vscode from 'vscode';
import { dismissFinding, PROJECT_FILE, type Project } from '../../workspace/project/project.js';
import { counted } from '../../presentation/wording.js';
import type { Host } from '../host.js';
import { projectRootOf } from '../project-root.js';
import { EditorDismissals } from './editor-dismissals.js';

/** Goes into the project file, where the team and CI see it. Text with no project has the editor's own storage. */
export async function dismiss(host: Host, document: vscode.Uri, key: string): Promise<void> {
  const root = projectRootOf(document);
  await (root ? dismissFinding(root, key) : inEditor(host).add(key));
}

export function dismissedKeys(host: Host, project?: Project): Set<string> {
  return new Set([...inEditor(host).keys, ...(project?.dismissed ?? [])]);
}

/** The project file is the team's, so it is left as it is. */
export async function restoreDismissed(host: Host): Promise<void> {
  const dismissals = inEditor(host);
  const { length } = dismissals.keys;
  const detail = `Those listed in ${PROJECT_FILE} stay dismissed until you remove them there.`;
  if (length === 0) {
    void vscode.window.showInformationMessage(`The editor holds no dismissed findings. ${detail}`);
    return;
  }
  const question = `Show ${counted(length, 'dismissed finding')} again in the next review?`;
  if (await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Restore'))
    await dismissals.clear();
}

const inEditor = ({ context }: Host): EditorDismissals => new EditorDismissals(context.workspaceState);
