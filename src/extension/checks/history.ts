import * as vscode from 'vscode';
import { describeFailure } from '../../core/errors.js';
import type { Report } from '../../reasoning/report/report.js';
import { Anchors, type Anchor } from '../anchors.js';
import { findQuote } from '../follow-span.js';
import { inert } from '../notify.js';
import type { Check, Place } from './check.js';
import { HistoryFiles } from './history-files.js';
import { withRelativeSources } from './sources.js';

/** Beyond this the oldest checks go, except those that hold a pin. */
const MAX_CHECKS = 100;

/** The workspace's past checks, and where the text of each stands now. */
export class History implements vscode.Disposable {
  /** By check id. A check that is still running has one too. */
  readonly anchors = new Anchors();
  readonly loaded: Promise<void>;
  private readonly checks = new Map<string, Check>();
  private readonly files: HistoryFiles;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly listeners: vscode.Disposable;
  readonly onDidChange = this.changed.event;

  constructor(folder: string, log: vscode.LogOutputChannel) {
    this.files = new HistoryFiles(folder);
    this.listeners = vscode.Disposable.from(
      this.anchors,
      this.anchors.onDidEditText((id) => this.unmark(id)),
      vscode.workspace.onDidOpenTextDocument((document) => this.findIn(document)),
      vscode.workspace.onDidSaveTextDocument((document) => this.notePlaces(document)),
      vscode.workspace.onDidRenameFiles(({ files }) => files.forEach((file) => this.followRename(file))),
    );
    this.loaded = this.files.readAll().then(({ checks, unreadable }) => {
      for (const file of unreadable)
        log.warn(`${file} is damaged or from a newer Maieutic, and was left out.`);
      for (const check of checks) this.checks.set(check.id, check);
      this.findInOpenDocuments();
      this.changed.fire();
    });
  }

  get(id: string): Check | undefined {
    return this.checks.get(id);
  }

  /** The latest first. */
  all(): Check[] {
    return [...this.checks.values()].sort((a, b) => b.checkedAt - a.checkedAt);
  }

  add(check: Omit<Check, 'version' | 'checkedAt'>): void {
    if (check.marked) this.displaceMarks(check.id);
    const report = withRelativeSources(check.report, check.place);
    this.save({ ...check, report, version: 1, checkedAt: Date.now() });
    // Its document may have been closed and opened again while it ran, as a change of language does.
    if (check.marked && !this.anchors.get(check.id)) this.findInOpenDocuments();
    for (const old of this.all().slice(MAX_CHECKS)) if (!hasPins(old)) this.remove(old.id);
  }

  setReport(id: string, report: Report): void {
    const check = this.get(id);
    if (check) this.save({ ...check, report });
  }

  unmark(id: string): void {
    const check = this.get(id);
    if (check?.marked) this.save({ ...check, marked: false });
  }

  remove(id: string): void {
    this.checks.delete(id);
    this.anchors.delete(id);
    this.files.remove(id).catch(warnUnsaved);
    this.changed.fire();
  }

  /** Looks for the text of each check that was made in this document and has no anchor. */
  findIn(document: vscode.TextDocument): void {
    const uri = document.uri.toString();
    for (const { id, place } of this.checks.values()) {
      if (place?.uri !== uri || this.anchors.get(id)) continue;
      const span = findQuote(document.getText(), place.quote, place.start);
      if (span) this.anchors.set(id, { document, span, quote: place.quote });
    }
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private findInOpenDocuments(): void {
    for (const document of vscode.workspace.textDocuments) this.findIn(document);
  }

  private save(check: Check): void {
    this.checks.set(check.id, check);
    this.files.write(check).catch(warnUnsaved);
    this.changed.fire();
  }

  /** Text shows one verdict, the latest. An earlier check of the very same text is kept only for its pins. */
  private displaceMarks(id: string): void {
    const anchor = this.anchors.get(id);
    if (!anchor) return;
    for (const [otherId, { span, quote }] of this.anchors.within(anchor.document)) {
      const other = this.get(otherId);
      if (!other?.marked || span.end <= anchor.span.start || anchor.span.end <= span.start) continue;
      if (quote === anchor.quote && !hasPins(other)) this.remove(otherId);
      else this.unmark(otherId);
    }
  }

  private notePlaces(document: vscode.TextDocument): void {
    for (const [id, anchor] of this.anchors.within(document)) {
      const check = this.get(id);
      if (check && check.place?.start !== anchor.span.start) this.save({ ...check, place: placeOf(anchor) });
    }
  }

  private followRename({ oldUri, newUri }: vscode.FileRenameEvent['files'][number]): void {
    const [from, to] = [oldUri.toString(), newUri.toString()];
    for (const { place, ...check } of this.all()) {
      if (!place || !`${place.uri}/`.startsWith(`${from}/`)) continue;
      this.anchors.delete(check.id);
      this.save({ ...check, place: { ...place, uri: to + place.uri.slice(from.length) } });
    }
    this.findInOpenDocuments();
  }
}

export function placeOf({ document, span: { start }, quote }: Anchor): Place {
  return { uri: document.uri.toString(), quote, start, line: document.positionAt(start).line };
}

function hasPins({ report }: Check): boolean {
  return report.nodes.some(({ pin }) => pin !== undefined);
}

function warnUnsaved(error: unknown): void {
  const message = `This change to the history will be lost when the window closes. ${describeFailure(error).message}`;
  void vscode.window.showWarningMessage(inert(message));
}
