import { createPause } from '../../../core/pace.js';
import type { FileReview, Finding } from '../../../review/result.js';
import type { VersionOf } from '../../follow/basis.js';
import { heldFindings, heldSentences, type Entries, type HeldFinding } from './entries.js';
import type { Intake } from './intake.js';

export type Stage = 'running' | 'cancelled' | 'finished';

/** What the reviews of one file have left. */
export interface Kept extends Entries, Pick<FileReview, 'notices' | 'error'> {
  readonly stage: Stage;
  readonly isRead: boolean;
  /** The keys of findings about missing things that are no longer missing. */
  readonly lapsed: ReadonlySet<string>;
}

export const UNREAD: Kept = {
  sentences: [],
  findings: [],
  notices: [],
  stage: 'finished',
  isRead: false,
  lapsed: new Set(),
};

/** Whether it is what a sentence's own check makes of that sentence. */
export const isVerdict = ({ rule }: Finding): boolean => rule === 'refuted' || rule === 'unsupported';

/** Of each kind: results that do not hold now, and wait for an Undo. */
const MOST_DORMANT = 500;

/** A review replaces the results that held for the text that it read. The others stay, for when their text returns. */
export async function withReview(old: Kept, intake: Intake, review: FileReview, stage: Stage): Promise<Kept> {
  const { version, outset } = intake;
  const versionOf: VersionOf = async (path) => outset.given?.get(path) ?? outset.texts.current(path);
  const earlier = <T extends { at: number }>(entries: readonly T[]): T[] =>
    entries.filter(({ at }) => at !== outset.startedAt);
  const fresh = await intake.entriesOf(review);
  const keys = new Set(fresh.findings.map(({ finding }) => finding.key));
  const answered = new Set<unknown>();
  const pause = createPause();
  for (const { basis } of fresh.sentences) {
    await pause();
    answered.add(version.find(basis.tie)?.sentence);
  }

  // Until the review comes to them, the earlier results stay on the screen.
  const isReplaced = ({ finding, sentence }: HeldFinding): boolean =>
    keys.has(finding.key) ||
    (stage === 'finished' ? !old.lapsed.has(finding.key) : isVerdict(finding) && answered.has(sentence));
  const sentences = await heldSentences(earlier(old.sentences), version, versionOf);
  const findings = await heldFindings(earlier(old.findings), version, versionOf);
  const replaced = new Set<unknown>(
    [...sentences.filter(({ sentence }) => answered.has(sentence)), ...findings.filter(isReplaced)].map(
      ({ entry }) => entry,
    ),
  );
  const room = MOST_DORMANT + (stage === 'finished' ? 0 : version.document.sentences.length);
  const rest = <T extends { at: number }>(entries: readonly T[]): T[] =>
    earlier(entries)
      .filter((entry) => !replaced.has(entry))
      .slice(0, room);
  return {
    sentences: [...fresh.sentences, ...rest(old.sentences)],
    findings: [...fresh.findings, ...rest(old.findings)],
    notices: review.notices,
    error: review.error,
    stage,
    isRead: true,
    lapsed: new Set([...old.lapsed].filter((key) => !keys.has(key))),
  };
}
