import { counted } from '../presentation/wording.js';
import type { Verdict } from '../reasoning/report/report.js';
import type { FileReview, SentenceReview } from './result.js';

export type Outcome = Verdict | 'skipped' | 'failed';

/** Every sentence is counted under exactly one outcome. */
export interface ReviewSummary extends Readonly<Record<Outcome, number>> {
  readonly findings: number;
  /** Files that could not be read, or not be searched for contradictions or stale references. */
  readonly failedFiles: number;
}

export function summarize(files: readonly FileReview[]): ReviewSummary {
  const counts = { supported: 0, refuted: 0, unclear: 0, unverifiable: 0, skipped: 0, failed: 0 };
  for (const file of files) for (const sentence of file.sentences) counts[outcomeOf(sentence)]++;
  return {
    ...counts,
    findings: files.reduce((sum, file) => sum + file.findings.length, 0),
    failedFiles: files.filter((file) => file.error).length,
  };
}

export function describeSummary(summary: ReviewSummary): string {
  const outcomes = ['supported', 'refuted', 'unclear', 'unverifiable', 'skipped', 'failed'] as const;
  const sentences = outcomes.map((outcome) => `${summary[outcome]} ${outcome}`).join(', ');
  const files = summary.failedFiles > 0 ? ` ${counted(summary.failedFiles, 'file')} not fully reviewed.` : '';
  return `${counted(summary.findings, 'finding')}. Sentences: ${sentences}.${files}`;
}

function outcomeOf({ reports, error }: SentenceReview): Outcome {
  return error ? 'failed' : (reports[0]?.verdict ?? 'skipped');
}
