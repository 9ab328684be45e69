import * as vscode from 'vscode';
import type { Span, Range } from '../../core/places.js';
import { Positions } from '../../core/positions.js';
import { holds, rangeOf, editorRange } from '../anchors.js';
import { followSpan, type TextChange } from '../follow-span.js';
import { pathOf } from '../workspace-folder.js';

/** The text that a review read, and the edits since. Results are placed through it, so none lands on changed text. */
export class Snapshot {
  readonly path: string;
  readonly positions: Positions;
  readonly changes: TextChange[] = [];

  /** `open` is the editor's copy, which held `text` when the edits began to be recorded. */
  constructor(
    readonly uri: vscode.Uri,
    readonly text: string,
    public open?: vscode.TextDocument,
  ) {
    this.path = pathOf(uri);
    this.positions = new Positions(text);
  }

  /** Where a range of the reviewed text is now, or null if it was edited. */
  locate(range: Range): vscode.Range | null {
    if (!this.open) return editorRange(range);
    const reviewed: Span = this.positions.spanOf(range);
    const span = followSpan(reviewed, this.changes);
    const anchor = span && {
      document: this.open,
      span,
      quote: this.text.slice(reviewed.start, reviewed.end),
    };
    return anchor && (this.changes.length === 0 || holds(anchor)) ? rangeOf(anchor) : null;
  }
}
