import * as vscode from 'vscode';
import { MaieuticError } from '../../core/errors.js';
import { rangeIn } from '../ranges.js';
import { fileOf, uriOf } from '../workspace-folder.js';
import type { Check } from './check.js';
import type { History } from './history.js';

/** Such as "notes.md:12", and "notes.md:12, since changed" where the verdict no longer holds there. */
export function originLabel({ id, place }: Check, history: History): string | undefined {
  if (!place) return undefined;
  const uri = vscode.Uri.parse(place.uri);
  const name = uri.path.split('/').at(-1)!;
  const label = uri.scheme === 'vscode-notebook-cell' ? name : `${name}:${place.line + 1}`;
  return history.isOutdated(id) ? `${label}, since changed` : label;
}

/** Selects the check's text, or what has taken its place. */
export async function revealOrigin(check: Check, history: History): Promise<void> {
  const origin = await history.originOf(check.id);
  if (!origin)
    throw new MaieuticError(
      'text-changed',
      'The text that was checked is in a file that is gone, or empty now.',
    );
  await reveal(uriOf(origin.version.path), rangeIn(origin.version, origin.span));
}

/** Selects a range where its file is already shown, or else in the first column, which leaves the panel in view. */
export async function reveal(uri: vscode.Uri, selection?: vscode.Range): Promise<vscode.TextEditor> {
  const file = fileOf(uri).toString();
  const group = vscode.window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => (input as { uri?: vscode.Uri } | undefined)?.uri?.toString() === file),
  );
  return vscode.window.showTextDocument(uri, {
    selection,
    viewColumn: group?.viewColumn ?? vscode.ViewColumn.One,
  });
}
