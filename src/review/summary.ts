import { SEVERITIES, type Severity } from '../core/rules.js';
import { counted } from '../presentation/wording.js';
import type { Verdict } from '../reasoning/report/report.js';
import type { FileReview, SentenceReview } from './result.js';
import { byDoubt, describeTally, needsAttention, standingsOf, tally } from './standing.js';
import type { SentenceStanding, Tally } from './standing.js';

export type Outcome = Verdict | 'skipped' | 'failed';

/** Every sentence is counted under exactly one outcome. */
export interface ReviewSummary extends Readonly<Record<Outcome, number>> {
  readonly findings: number;
  readonly severities: Readonly<Record<Severity, number>>;
  /** Findings that are not among `findings`. */
  readonly dismissed: number;
  readonly standings: Tally;
  /** Files that could not be read, or not be searched for contradictions or stale references. */
  readonly failedFiles: number;
}

export interface Doubt {
  readonly path: string;
  readonly standing: SentenceStanding;
}

export interface Overview {
  readonly summary: ReviewSummary;
  /** The sentences that need attention and have no finding to draw it, the most doubtful first. */
  readonly doubts: readonly Doubt[];
}

export function overviewOf(files: readonly FileReview[]): Overview {
  const all = files.flatMap((file) => standingsOf(file).map((standing) => ({ path: file.path, standing })));
  return {
    summary: summarize(files, tally(all.map(({ standing }) => standing))),
    doubts: all
      .filter(({ standing }) => needsAttention(standing) && standing.findings.length === 0)
      .sort((a, b) => byDoubt(a.standing, b.standing)),
  };
}

/** Whoever has the standings already gives their tally. */
export function summarize(
  files: readonly FileReview[],
  standings: Tally = tally(files.flatMap((file) => standingsOf(file))),
): ReviewSummary {
  const counts = { supported: 0, refuted: 0, unclear: 0, unverifiable: 0, skipped: 0, failed: 0 };
  for (const file of files) for (const sentence of file.sentences) counts[outcomeOf(sentence)]++;
  const severities = { error: 0, warning: 0, note: 0 };
  for (const file of files) for (const { severity } of file.findings) severities[severity]++;
  return {
    ...counts,
    findings: files.reduce((sum, file) => sum + file.findings.length, 0),
    severities,
    dismissed: files.reduce((sum, { dismissed = 0 }) => sum + dismissed, 0),
    standings,
    failedFiles: files.filter((file) => file.error).length,
  };
}

/** A saved output is recognised by the end of this; see `documents/own-reports.ts`. */
export function describeSummary(summary: ReviewSummary): string {
  return `${describeFindings(summary)} ${describeTally(summary.standings)} ${describeGaps(summary)}`;
}

/** "0 findings" alone would read as a pass. */
export function describeFindings({ findings, severities, dismissed, standings }: ReviewSummary): string {
  const kinds = SEVERITIES.flatMap((name) => (severities[name] > 0 ? counted(severities[name], name) : []));
  const split = severities.error < findings ? ` (${kinds.join(', ')})` : '';
  const { claims, confirmed, fromMemory } = standings;
  const isThin = findings === 0 && confirmed - fromMemory < claims / 2;
  const others = dismissed > 0 ? ` besides ${dismissed} dismissed` : '';
  return `${counted(findings, 'finding')}${split}${others}${isThin ? ', but most claims are unconfirmed' : ''}.`;
}

export function describeGaps({ skipped, failed, failedFiles }: ReviewSummary): string {
  const files = failedFiles > 0 ? ` ${counted(failedFiles, 'file')} not fully reviewed.` : '';
  return `Sentences: ${skipped} skipped, ${failed} failed.${files}`;
}

function outcomeOf({ reports, error }: SentenceReview): Outcome {
  return error ? 'failed' : (reports[0]?.verdict ?? 'skipped');
}
