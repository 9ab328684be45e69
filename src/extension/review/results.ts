import * as vscode from 'vscode';
import type { ProseDocument } from '../../documents/document.js';
import type { FileReview, Finding, RatedFinding } from '../../review/result.js';
import type { Source } from '../../core/places.js';
import { withoutControls } from '../../presentation/plain-text.js';
import { sourceLabel } from '../../presentation/statement.js';
import type { Report } from '../../reasoning/report/report.js';
import { editorRange } from '../anchors.js';
import { sourceTextUri } from '../sources/address.js';
import { pageLocation } from '../pages.js';
import { pathOf } from '../workspace-folder.js';
import type { Snapshot } from './snapshot.js';

export interface Reviewed {
  readonly snapshot: Snapshot;
  /** Missing where the text could not be read. */
  readonly document?: ProseDocument;
  readonly review: FileReview;
  /** The files that were reviewed with it, as they were then. */
  readonly together: ReadonlyMap<string, Snapshot>;
  /** The review was stopped before every claim had its turn. */
  readonly cancelled?: boolean;
}

/** A finding whose text, and whatever else it rests on, is still as it was reviewed. */
export interface Standing {
  readonly finding: RatedFinding;
  readonly range: vscode.Range;
  readonly related: readonly vscode.DiagnosticRelatedInformation[];
  /** The index of the sentence that holds it, or -1. */
  readonly sentence: number;
  readonly report?: Report;
}

/** The latest review of each file, kept in step with the editor and the disk. */
export class Results implements vscode.Disposable {
  private readonly files = new Map<string, Reviewed>();
  private readonly followed = new Set<WeakRef<Snapshot>>();
  private readonly outdated = new WeakSet<Snapshot>();
  private readonly withdrawn = new WeakSet<Finding>();
  private readonly argued = new WeakMap<Report, Report>();
  private readonly changed = new vscode.EventEmitter<string>();
  /** Gives the path of a file whose findings may look different now. */
  readonly onDidChange = this.changed.event;
  private readonly watcher = vscode.workspace.createFileSystemWatcher('**', true);
  private readonly listeners = vscode.Disposable.from(
    this.watcher,
    this.watcher.onDidChange((uri) => this.revise(uri, (snapshot) => snapshot.open !== undefined)),
    this.watcher.onDidDelete((uri) => this.revise(uri, (snapshot) => snapshot.open !== undefined)),
    vscode.workspace.onDidOpenTextDocument((document) =>
      this.revise(document.uri, (snapshot) => {
        snapshot.open = document;
        // The editor gives a file with mixed line breaks one kind, which moves every offset.
        return document.getText() === snapshot.text;
      }),
    ),
    vscode.workspace.onDidCloseTextDocument(({ uri, isDirty }) =>
      this.revise(uri, (snapshot) => {
        snapshot.open = undefined;
        return uri.scheme === 'file' && snapshot.changes.length === 0 && !isDirty;
      }),
    ),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length === 0) return;
      this.revise(document.uri, ({ changes }) => {
        for (const change of contentChanges) changes.push(change);
        return true;
      });
    }),
  );

  /** Call it as soon as the text is taken, so that no edit is missed while the review runs. */
  follow(snapshot: Snapshot): Snapshot {
    this.followed.add(new WeakRef(snapshot));
    return snapshot;
  }

  get(path: string): Reviewed | undefined {
    const reviewed = this.files.get(path);
    return reviewed && !this.outdated.has(reviewed.snapshot) ? reviewed : undefined;
  }

  all(): Reviewed[] {
    return [...this.files.keys()].flatMap((path) => this.get(path) ?? []);
  }

  set(reviewed: Reviewed): void {
    this.files.set(reviewed.snapshot.path, reviewed);
    this.changed.fire(reviewed.snapshot.path);
  }

  delete(path: string): void {
    if (this.files.delete(path)) this.changed.fire(path);
  }

  /** Takes findings off the screen, also from a review that is still running. */
  withdraw(test: (finding: Finding, path: string) => boolean): void {
    for (const [path, { review }] of this.files) {
      const matching = review.findings.filter((finding) => test(finding, path));
      for (const finding of matching) this.withdrawn.add(finding);
      if (matching.length > 0) this.changed.fire(path);
    }
  }

  /** The report as the user last left it in the panel. */
  latest(report: Report): Report {
    return this.argued.get(report) ?? report;
  }

  argue(path: string, original: Report, argued: Report): void {
    this.argued.set(original, argued);
    this.changed.fire(path);
  }

  standing(path: string): Standing[] {
    const reviewed = this.get(path);
    if (!reviewed) return [];
    return reviewed.review.findings
      .filter((finding) => !this.withdrawn.has(finding))
      .flatMap((finding) => this.place(reviewed, finding) ?? []);
  }

  /** Where a sentence is now, unless it changed, or the one before it did and lent it its subject. */
  locateSentence({ snapshot, review }: Reviewed, index: number): vscode.Range | null {
    const [previous, sentence] = [review.sentences[index - 1], review.sentences[index]];
    if (!sentence) return null;
    const reworded = sentence.reports.some(({ claim }) => claim !== sentence.text);
    return reworded && previous && !snapshot.locate(previous.range) ? null : snapshot.locate(sentence.range);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private place(reviewed: Reviewed, finding: RatedFinding): Standing | null {
    const { snapshot, document, review } = reviewed;
    const range = snapshot.locate(finding.range);
    const { start, end } = snapshot.positions.spanOf(finding.range);
    const sentence =
      document?.sentences.findLastIndex(({ span }) => span.start < end && start < span.end) ?? -1;
    const related = finding.related.flatMap(({ quote, ...source }) => {
      const location = source.page ? pageLocation(source, quote) : this.locateSource(reviewed, source, quote);
      const message = `${quote ?? 'Evidence'}${source.page ? ` (${sourceLabel(source)})` : ''}`;
      return location ? new vscode.DiagnosticRelatedInformation(location, withoutControls(message)) : [];
    });
    const lostItsGround = finding.related.length > 0 && related.length === 0;
    if (!range || lostItsGround || (sentence >= 0 && !this.locateSentence(reviewed, sentence))) return null;
    const report = finding.rule === 'refuted' ? review.sentences[sentence]?.reports[0] : undefined;
    return { finding, range, related, sentence, report: report && this.latest(report) };
  }

  private locateSource(
    { together }: Reviewed,
    { path, range }: Source,
    quote?: string,
  ): vscode.Location | null {
    const text = sourceTextUri(path, range.start.line, quote);
    if (text) return new vscode.Location(text, new vscode.Position(0, 0));
    const snapshot = together.get(path);
    if (!snapshot) return new vscode.Location(vscode.Uri.file(path), editorRange(range));
    const now = this.outdated.has(snapshot) ? null : snapshot.locate(range);
    return now && new vscode.Location(snapshot.uri, now);
  }

  /** `stillHolds` brings a snapshot of the file up to date, and says whether it can still be trusted. */
  private revise(uri: vscode.Uri, stillHolds: (snapshot: Snapshot) => boolean): void {
    const changedPath = pathOf(uri);
    for (const reference of this.followed) {
      const snapshot = reference.deref();
      if (!snapshot) this.followed.delete(reference);
      else if (snapshot.path === changedPath && !stillHolds(snapshot)) this.outdated.add(snapshot);
    }
    for (const [path, { review }] of this.files) {
      const cites = review.findings.some(({ related }) =>
        related.some((source) => source.path === changedPath),
      );
      if (path === changedPath || cites) this.changed.fire(path);
    }
  }
}
