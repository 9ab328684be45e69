import { createPause } from '../../../core/pace.js';
import type { Report } from '../../../reasoning/report/report.js';
import { inReadingOrder, type FileReview, type SentenceReview } from '../../../review/result.js';
import type { VersionOf } from '../../follow/basis.js';
import type { Version } from '../../follow/version.js';
import { heldFindings, heldSentences, type FindingEntry, type HeldSentence } from './entries.js';
import type { Kept, Stage } from './kept.js';

/** A file's review as it stands now: of its present text, with only the results that hold there. */
export interface Current {
  /** Missing for a file that was not read. */
  readonly version?: Version;
  /** It has one sentence for each of the version's. One that no result holds for is like one that still waits. */
  readonly review: FileReview;
  readonly stage: Stage;
  /** For each sentence that has a result. */
  readonly origins: ReadonlyMap<SentenceReview, HeldSentence>;
}

/** What the user has done about results since they came. */
export interface Reactions {
  latest(report: Report): Report;
  isDismissed(entry: FindingEntry): boolean;
}

/** Undefined for a file that is gone. */
export async function currentOf(
  path: string,
  kept: Kept,
  versionOf: VersionOf,
  { latest, isDismissed }: Reactions,
): Promise<Current | undefined> {
  const { notices, error, stage, lapsed } = kept;
  const about = { path, notices, ...(error && { error }) };
  const origins = new Map<SentenceReview, HeldSentence>();
  if (!kept.isRead) return { review: { ...about, sentences: [], findings: [] }, stage, origins };
  const version = await versionOf(path);
  if (!version) return undefined;

  const held = firstOfEach(await heldSentences(kept.sentences, version, versionOf), (one) => one.sentence);
  const { whyNoClaim } = await import('../../../claims/triage.js');
  const pause = createPause();
  const sentences: SentenceReview[] = [];
  for (const sentence of version.document.sentences) {
    await pause();
    const origin = held.get(sentence);
    const outcome = origin?.entry.outcome ?? { reports: [], skipped: whyNoClaim(sentence) ?? undefined };
    const range = version.positions.rangeOf(sentence.span);
    sentences.push({ ...outcome, text: sentence.text, range, reports: outcome.reports.map(latest) });
    if (origin) origins.set(sentences.at(-1)!, origin);
  }

  const wanted = kept.findings.filter((entry) => !lapsed.has(entry.finding.key) && !isDismissed(entry));
  const distinct = firstOfEach(
    await heldFindings(wanted, version, versionOf),
    ({ finding, span }) => `${finding.key} ${span.start}`,
  );
  const findings = Array.from(distinct.values(), ({ finding }) => finding).sort(inReadingOrder);
  return { version, review: { ...about, sentences, findings }, stage, origins };
}

function firstOfEach<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, T> {
  const first = new Map<Key, T>();
  for (const item of items) if (!first.has(keyOf(item))) first.set(keyOf(item), item);
  return first;
}
