import { SEVERITIES, type Severity } from '../core/rules.js';
import { counted } from '../presentation/wording.js';
import type { Verdict } from '../reasoning/report/report.js';
import type { FileReview, SentenceReview } from './result.js';

export type Outcome = Verdict | 'skipped' | 'failed';

/** Every sentence is counted under exactly one outcome. */
export interface ReviewSummary extends Readonly<Record<Outcome, number>> {
  readonly findings: number;
  readonly severities: Readonly<Record<Severity, number>>;
  /** Files that could not be read, or not be searched for contradictions or stale references. */
  readonly failedFiles: number;
}

export function summarize(files: readonly FileReview[]): ReviewSummary {
  const counts = { supported: 0, refuted: 0, unclear: 0, unverifiable: 0, skipped: 0, failed: 0 };
  for (const file of files) for (const sentence of file.sentences) counts[outcomeOf(sentence)]++;
  const severities = { error: 0, warning: 0, note: 0 };
  for (const file of files) for (const { severity } of file.findings) severities[severity]++;
  return {
    ...counts,
    findings: files.reduce((sum, file) => sum + file.findings.length, 0),
    severities,
    failedFiles: files.filter((file) => file.error).length,
  };
}

export function describeSummary(summary: ReviewSummary): string {
  const outcomes = ['supported', 'refuted', 'unclear', 'unverifiable', 'skipped', 'failed'] as const;
  const sentences = outcomes.map((outcome) => `${summary[outcome]} ${outcome}`).join(', ');
  const files = summary.failedFiles > 0 ? ` ${counted(summary.failedFiles, 'file')} not fully reviewed.` : '';
  const { findings, severities } = summary;
  const kinds = SEVERITIES.flatMap((name) => (severities[name] > 0 ? counted(severities[name], name) : []));
  const split = severities.error < findings ? ` (${kinds.join(', ')})` : '';
  return `${counted(findings, 'finding')}${split}. Sentences: ${sentences}.${files}`;
}

function outcomeOf({ reports, error }: SentenceReview): Outcome {
  return error ? 'failed' : (reports[0]?.verdict ?? 'skipped');
}
