import * as vscode from 'vscode';
import type { Span, Range } from '../core/places.js';
import { followSpan, splitsWord } from './follow-span.js';

export interface Anchor {
  readonly document: vscode.TextDocument;
  readonly span: Span;
  /** The source text that the span must still hold. */
  readonly quote: string;
}

/** Spans of open documents, by id. Each follows the edits around it, and goes when its own text changes. */
export class Anchors implements vscode.Disposable {
  private readonly anchors = new Map<string, Anchor>();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly edited = new vscode.EventEmitter<string>();
  readonly onDidChange = this.changed.event;
  /** Gives the id of an anchor that went because its text changed. */
  readonly onDidEditText = this.edited.event;

  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => this.follow(event)),
    vscode.workspace.onDidCloseTextDocument((closed) => {
      for (const [id] of this.within(closed)) this.delete(id);
    }),
  );

  get(id: string): Anchor | undefined {
    return this.anchors.get(id);
  }

  within(document: vscode.TextDocument): [id: string, anchor: Anchor][] {
    return [...this.anchors].filter(([, anchor]) => anchor.document === document);
  }

  set(id: string, anchor: Anchor): void {
    this.anchors.set(id, anchor);
    this.changed.fire();
  }

  delete(id: string): void {
    if (this.anchors.delete(id)) this.changed.fire();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const affected = contentChanges.length > 0 ? this.within(document) : [];
    const lost: string[] = [];
    for (const [id, anchor] of affected) {
      const span = followSpan(anchor.span, contentChanges);
      if (span && holds({ ...anchor, span })) this.anchors.set(id, { ...anchor, span });
      else lost.push(id);
    }
    for (const id of lost) this.anchors.delete(id);
    for (const id of lost) this.edited.fire(id);
    if (affected.length > 0) this.changed.fire();
  }
}

export function rangeOf({ document, span }: Pick<Anchor, 'document' | 'span'>): vscode.Range {
  return new vscode.Range(document.positionAt(span.start), document.positionAt(span.end));
}

export function editorRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function spanOf(document: vscode.TextDocument, { start, end }: vscode.Range): Span {
  return { start: document.offsetAt(start), end: document.offsetAt(end) };
}

/** Whether the span still has its text, with no letter or digit run on at either end. */
export function holds({ document, span, quote }: Anchor): boolean {
  const text = (start: number, end: number): string =>
    document.getText(rangeOf({ document, span: { start, end } }));
  return (
    text(span.start, span.end) === quote &&
    !splitsWord(text(span.start - 1, span.start), quote, text(span.end, span.end + 1))
  );
}
