import * as vscode from 'vscode';
import { correctionEdit } from '../../reasoning/correction/edit.js';
import type { Report } from '../../reasoning/report/report.js';
import { rangeOf, type Anchor } from '../anchors.js';

/** The smallest edit that puts a report's correction into its text. Null if there is none, or no safe place for it. */
export function correctionFor({ document, span, quote }: Anchor, report: Report): vscode.TextEdit | null {
  const { claim, correction, verdict } = report;
  if (!correction || verdict !== 'refuted') return null;
  if (vscode.workspace.fs.isWritableFileSystem(document.uri.scheme) === false) return null;
  const edit = correctionEdit(
    quote,
    { span: { start: 0, end: quote.length }, text: claim },
    claim,
    correction,
  );
  if (!edit) return null;
  const changed = { start: span.start + edit.span.start, end: span.start + edit.span.end };
  return vscode.TextEdit.replace(rangeOf({ document, span: changed }), edit.text);
}
