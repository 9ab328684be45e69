import * as vscode from 'vscode';
import type { Severity } from '../../core/rules.js';
import { withoutControls } from '../../presentation/plain-text.js';
import { sourceLabel } from '../../presentation/statement.js';
import { counted, headline } from '../../presentation/wording.js';
import { briefRefutation } from '../../review/findings/refuted.js';
import { noticesOf } from '../../review/notices.js';
import type { RatedFinding } from '../../review/result.js';
import { isOverruled, type Annotation } from '../draft/annotate.js';
import { markedBy, type Annotated, type Annotations } from '../draft/annotations.js';
import { Redraws } from '../draft/redraw.js';
import { pageLocation } from '../pages.js';
import { editorRange } from '../ranges.js';
import { sourceTextUri } from '../sources/address.js';
import { uriOf } from '../workspace-folder.js';
import type { Current } from './results/current.js';
import { isVerdict } from './results/kept.js';

const LEVELS: Record<Severity, vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  note: vscode.DiagnosticSeverity.Information,
};

/** A finding, and the annotation of the sentence that holds it. */
export interface Problem {
  readonly finding: RatedFinding;
  readonly annotation?: Annotation;
}

export interface ProblemsPanel extends vscode.Disposable {
  /** Resolves once it shows all the results that there are. */
  drawn(): Promise<void>;
}

/** Mirrors the reviews' results in the Problems panel. */
export function showDiagnostics(annotations: Annotations): ProblemsPanel {
  const collection = vscode.languages.createDiagnosticCollection('maieutic-review');
  const shown = new Set<string>();
  const redraws = new Redraws(async (path) => {
    const annotated = await annotations.of(path);
    const current = annotated?.current ?? (await annotations.results.current(path));
    if (current) shown.add(path);
    else shown.delete(path);
    collection.set(uriOf(path), current && [...problemsOf(annotated).map(diagnosticOf), ...gaps(current)]);
  });
  const listener = annotations.onDidChange((path) => {
    if (shown.has(path) || annotations.results.stageOf(path)) redraws.ask(path);
  });
  return Object.assign(vscode.Disposable.from(collection, listener), { drawn: () => redraws.done() });
}

/** A tick answers the doubt about its own sentence, but neither a dead link nor a contradiction. */
export function problemsOf(annotated: Annotated | undefined): Problem[] {
  const holders = new Map<RatedFinding, Annotation>();
  for (const annotation of annotated?.annotations ?? [])
    for (const finding of annotation.findings) holders.set(finding, annotation);
  return (annotated?.current?.review.findings ?? [])
    .map((finding) => ({ finding, annotation: holders.get(finding) }))
    .filter(({ finding, annotation }) => !annotation?.tick || !isVerdict(finding));
}

export function diagnosticOf({ finding, annotation }: Problem): vscode.Diagnostic {
  const own = isVerdict(finding) ? annotation : undefined;
  const report = own?.sentence.reports[0];
  const argued = report && isOverruled(report);
  // The terminal's message quotes the sentence, which stands beside this one.
  const repeats = report?.verdict === 'refuted' && finding.message.includes(report.claim);
  const plain = (own && repeats && briefRefutation(own, report.claim)) || finding.message;
  const message = argued ? `${headline(report)}. Without them: ${finding.message}` : plain;
  return {
    ...note(editorRange(markedBy(finding, annotation)), message, finding.rule),
    severity: LEVELS[argued ? 'note' : finding.severity],
    relatedInformation: relatedTo(finding),
  };
}

export function relatedTo({ related }: RatedFinding): vscode.DiagnosticRelatedInformation[] {
  return related.map(({ quote, ...source }) => {
    const text = sourceTextUri(source.path, source.range.start.line, quote);
    const location = source.page
      ? pageLocation(source, quote)
      : new vscode.Location(text ?? uriOf(source.path), text ? TOP : editorRange(source.range));
    const message = `${quote ?? 'Evidence'}${source.page ? ` (${sourceLabel(source)})` : ''}`;
    return new vscode.DiagnosticRelatedInformation(location, withoutControls(message));
  });
}

const TOP = new vscode.Range(0, 0, 0, 0);

/** Whatever was left unchecked, so that an empty list never passes for a clean text. */
function gaps({ review, stage }: Current): vscode.Diagnostic[] {
  const failed = review.sentences.filter(({ error }) => error);
  const causes = [...new Set(failed.map(({ error }) => error?.message))].map((cause) => {
    const sentences = failed.filter(({ error }) => error?.message === cause);
    const message = `${counted(sentences.length, 'sentence')} could not be checked. ${cause}`;
    return note(editorRange(sentences[0]!.range), message, 'not-checked');
  });
  const waiting = review.sentences.filter(({ reports, skipped, error }) => !reports[0] && !skipped && !error);
  const others = [
    review.error && `The review of this file is incomplete. ${review.error.message}`,
    stage === 'cancelled' &&
      `The review was cancelled, with ${counted(waiting.length, 'sentence')} still to check.`,
  ];
  const notices = noticesOf(review).map(({ message, range }) =>
    note(range ? editorRange(range) : TOP, message, 'not-checked'),
  );
  return [
    ...causes,
    ...others.flatMap((message) => (message ? note(TOP, message, 'not-checked') : [])),
    ...notices,
  ];
}

function note(range: vscode.Range, message: string, code: string): vscode.Diagnostic {
  return { range, message: withoutControls(message), code, source: 'Maieutic', severity: LEVELS.note };
}
