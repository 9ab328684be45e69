import { createPause } from '../../../core/pace.js';
import type { RatedFinding, SentenceReview } from '../../../review/result.js';
import { holds, place, type Basis, type Placed, type VersionOf } from '../../follow/basis.js';
import type { Tie, Version } from '../../follow/version.js';

export interface Entry {
  readonly basis: Basis;
  /** When its review began. */
  readonly at: number;
}

export interface SentenceEntry extends Entry {
  readonly outcome: SentenceReview;
}

export interface FindingEntry extends Entry {
  readonly finding: RatedFinding;
  readonly fix?: Tie;
}

/** The latest first. */
export interface Entries {
  readonly sentences: readonly SentenceEntry[];
  readonly findings: readonly FindingEntry[];
}

export interface HeldSentence extends Placed {
  readonly entry: SentenceEntry;
}

export interface HeldFinding extends Placed {
  readonly entry: FindingEntry;
  /** With its ranges as they are now. */
  readonly finding: RatedFinding;
}

/** The entries that hold in a version, in their order. Several may hold for one sentence. */
export async function heldSentences(
  entries: readonly SentenceEntry[],
  version: Version,
  versionOf: VersionOf,
): Promise<HeldSentence[]> {
  const pause = createPause();
  const held: HeldSentence[] = [];
  for (const entry of entries) {
    await pause();
    const placed = await place(entry.basis, version, versionOf);
    if (placed && holds(placed) && !placed.sentence?.ignored) held.push({ ...placed, entry });
  }
  return held;
}

export async function heldFindings(
  entries: readonly FindingEntry[],
  version: Version,
  versionOf: VersionOf,
): Promise<HeldFinding[]> {
  const pause = createPause();
  const held: HeldFinding[] = [];
  for (const entry of entries) {
    await pause();
    const placed = await place(entry.basis, version, versionOf);
    const finding = placed && findingAt(entry, placed, version);
    if (finding) held.push({ ...placed, entry, finding });
  }
  return held;
}

function findingAt(entry: FindingEntry, placed: Placed, version: Version): RatedFinding | undefined {
  const { fix, ...finding } = entry.finding;
  const related = finding.related.flatMap((source, index) => {
    const now = placed.sources.get(`${index}`);
    return now === null ? [] : { ...source, ...now };
  });
  // A sentence is still at odds with the others when one of them has changed.
  const needed = finding.rule === 'contradiction' ? 1 : finding.related.length;
  if (!placed.hasContext || related.length < needed || placed.sentence?.ignored) return undefined;
  const fixed = entry.fix && version.find(entry.fix)?.span;
  return {
    ...finding,
    range: version.positions.rangeOf(placed.span),
    related,
    ...(fix && fixed && { fix: { range: version.positions.rangeOf(fixed), text: fix.text } }),
  };
}
