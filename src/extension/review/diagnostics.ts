import * as vscode from 'vscode';
import type { Severity } from '../../core/rules.js';
import { counted, headline } from '../../presentation/wording.js';
import { withoutControls } from '../../presentation/plain-text.js';
import { noticesOf } from '../../review/notices.js';
import type { Results, Reviewed, Standing } from './results.js';

const LEVELS: Record<Severity, vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  note: vscode.DiagnosticSeverity.Information,
};

/** Mirrors the results in the Problems panel. */
export function showDiagnostics(results: Results): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('maieutic-review');
  const shown = new Map<string, vscode.Uri>();
  const listener = results.onDidChange((path) => {
    const reviewed = results.get(path);
    const uri = reviewed?.snapshot.uri ?? shown.get(path);
    if (!uri) return;
    shown.set(path, uri);
    collection.set(uri, reviewed && [...results.standing(path).map(diagnosticOf), ...gaps(reviewed)]);
  });
  return vscode.Disposable.from(collection, listener);
}

export function diagnosticOf({ finding, range, related, report }: Standing): vscode.Diagnostic {
  const argued = report?.basis === 'pins' && report.verdict !== 'refuted';
  const message = argued ? `${headline(report)}. Without them: ${finding.message}` : finding.message;
  const severity = LEVELS[argued ? 'note' : finding.severity];
  return { ...note(range, message, finding.rule), severity, relatedInformation: [...related] };
}

/** Whatever was left unchecked, so that an empty list never passes for a clean text. */
function gaps({ review, snapshot, cancelled }: Reviewed): vscode.Diagnostic[] {
  const top = new vscode.Range(0, 0, 0, 0);
  const failed = review.sentences.filter(({ error }) => error);
  const causes = [...new Set(failed.map(({ error }) => error?.message))].map((cause) => {
    const sentences = failed.filter(({ error }) => error?.message === cause);
    const range = (sentences[0] && snapshot.locate(sentences[0].range)) ?? top;
    return note(
      range,
      `${counted(sentences.length, 'sentence')} could not be checked. ${cause}`,
      'not-checked',
    );
  });
  const waiting = review.sentences.filter(({ reports, skipped, error }) => !reports[0] && !skipped && !error);
  const others = [
    review.error && `The review of this file is incomplete. ${review.error.message}`,
    cancelled && `The review was cancelled, with ${counted(waiting.length, 'sentence')} still to check.`,
  ];
  const notices = noticesOf(review).map(({ message, range }) =>
    note((range && snapshot.locate(range)) ?? top, message, 'not-checked'),
  );
  return [
    ...causes,
    ...others.flatMap((message) => (message ? note(top, message, 'not-checked') : [])),
    ...notices,
  ];
}

function note(range: vscode.Range, message: string, code: string): vscode.Diagnostic {
  return { range, message: withoutControls(message), code, source: 'Maieutic', severity: LEVELS.note };
}
