import * as vscode from 'vscode';
import { correctionEdit, type Edit } from '../../reasoning/correction/edit.js';
import { MaieuticError } from '../../core/errors.js';
import type { Report } from '../../reasoning/report/report.js';
import { Turns } from '../../system/turns.js';
import { holds } from '../follow/basis.js';
import type { Version } from '../follow/version.js';
import { rangeIn } from '../ranges.js';
import { uriOf } from '../workspace-folder.js';
import { pathOfPlace, type Anchor } from './anchor.js';
import type { Check } from './check.js';
import type { History } from './history.js';
import { reveal } from './origin.js';

/** The smallest edit that puts a report's correction into its text. Null if there is none, or no safe place for it. */
export function correctionFor(anchor: Anchor, { claim, correction, verdict }: Report): Edit | null {
  const { version, span } = anchor;
  if (!correction || verdict !== 'refuted' || !holds(anchor)) return null;
  if (vscode.workspace.fs.isWritableFileSystem(uriOf(version.path).scheme) === false) return null;
  return correctionEdit(version.text, { span, text: claim }, claim, correction);
}

export async function applyCorrection({ id, place, report }: Check, history: History): Promise<void> {
  if (!place) return;
  await applyOnce(pathOfPlace(place), id, async () => {
    const anchor = await history.anchorOf(id);
    const edit = anchor && correctionFor(anchor, report);
    return edit ? { ...edit, version: anchor.version } : undefined;
  });
}

const turns = new Turns();
let last: { name: string; document: vscode.TextDocument; version: number } | undefined;

/**
 * Makes the edit that `find` gives for the present text, and leaves the focus on it, so that Undo reaches it.
 * Asking again under the same name before anything else is typed, as a double click does, changes nothing more.
 */
export function applyOnce(
  path: string,
  name: string,
  find: () => Promise<(Edit & { readonly version: Version }) | undefined>,
): Promise<void> {
  return turns.take(async () => {
    const editor = await reveal(uriOf(path));
    const { document } = editor;
    if (last?.name === name && last.document === document && last.version === document.version) return;
    const edit = await find();
    if (!edit) {
      throw new MaieuticError(
        'text-changed',
        'The text that was checked has been changed or removed since. Check it again as it stands now.',
      );
    }
    const range = rangeIn(edit.version, edit.span);
    // The editor refuses the edit if the text changes before it arrives.
    const isDone =
      document.getText() === edit.version.text &&
      (await editor.edit((builder) => builder.replace(range, edit.text)));
    if (!isDone) {
      throw new MaieuticError(
        'text-unedited',
        'The document is read-only or has just changed, so it was not corrected.',
      );
    }
    last = { name, document, version: document.version };
    editor.selection = new vscode.Selection(
      range.start,
      document.positionAt(edit.span.start + edit.text.length),
    );
    editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  });
}
