import * as vscode from 'vscode';
import type { Range, Span } from '../core/places.js';
import type { Version } from './follow/version.js';

export function editorRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function rangeIn({ positions }: Version, span: Span): vscode.Range {
  return editorRange(positions.rangeOf(span));
}

export function spanOf(document: vscode.TextDocument, { start, end }: vscode.Range): Span {
  return { start: document.offsetAt(start), end: document.offsetAt(end) };
}
