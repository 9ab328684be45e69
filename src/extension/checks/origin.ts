import * as vscode from 'vscode';
import { MaieuticError } from '../../core/errors.js';
import { rangeOf, type Anchor } from '../anchors.js';
import { fileOf } from '../workspace-folder.js';
import type { Check, Place } from './check.js';
import type { History } from './history.js';

/** Such as "notes.md:12". */
export function originLabel({ id, place }: Check, history: History): string | undefined {
  if (!place) return undefined;
  const uri = vscode.Uri.parse(place.uri);
  const anchor = history.anchors.get(id);
  const name = uri.path.split('/').at(-1)!;
  if (uri.scheme === 'vscode-notebook-cell') return name;
  return `${name}:${(anchor ? rangeOf(anchor).start.line : place.line) + 1}`;
}

/** The check's text as it stands now, in a document that is opened if need be. Undefined if it is no longer there. */
export async function findOrigin({ id, place }: Check, history: History): Promise<Anchor | undefined> {
  if (place && !history.anchors.get(id)) {
    const document = await openPlace(place);
    if (document) history.findIn(document);
  }
  return history.anchors.get(id);
}

export async function openPlace(place: Place): Promise<vscode.TextDocument | undefined> {
  const uri = vscode.Uri.parse(place.uri);
  // Opening an untitled document that was closed would make an empty one.
  return uri.scheme === 'untitled'
    ? vscode.workspace.textDocuments.find((open) => open.uri.toString() === place.uri)
    : vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
}

export async function revealOrigin(check: Check, history: History): Promise<void> {
  const anchor = await findOrigin(check, history);
  if (!anchor) throw textChanged();
  await reveal(anchor.document.uri, rangeOf(anchor));
}

/** Selects a range where its file is already shown, or else in the first column, which leaves the panel in view. */
export async function reveal(uri: vscode.Uri, selection: vscode.Range): Promise<void> {
  const file = fileOf(uri).toString();
  const group = vscode.window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => (input as { uri?: vscode.Uri } | undefined)?.uri?.toString() === file),
  );
  await vscode.window.showTextDocument(uri, {
    selection,
    viewColumn: group?.viewColumn ?? vscode.ViewColumn.One,
  });
}

export function textChanged(): MaieuticError {
  return new MaieuticError(
    'text-changed',
    'The text that was checked has been changed or removed since. Check it again as it stands now.',
  );
}
