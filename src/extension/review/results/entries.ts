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
export function heldSentences(
  entries: readonly SentenceEntry[],
  version: Version,
  versionOf: VersionOf,
): Promise<HeldSentence[]> {
  return heldAmong(entries, version, versionOf, (entry, placed) =>
    holds(placed) ? { ...placed, entry } : undefined,
  );
}

export function heldFindings(
  entries: readonly FindingEntry[],
  version: Version,
  versionOf: VersionOf,
): Promise<HeldFinding[]> {
  return heldAmong(entries, version, versionOf, (entry, placed) => {
    const finding = findingAt(entry, placed, version);
    return finding && { ...placed, entry, finding };
  });
}

/** `hold` is asked about each entry whose own text is in the version, and is not ignored there. */
async function heldAmong<T extends Entry, Held>(
  entries: readonly T[],
  version: Version,
  versionOf: VersionOf,
  hold: (entry: T, placed: Placed) => Held | undefined,
): Promise<Held[]> {
  const pause = createPause();
  const all: Held[] = [];
  for (const entry of entries) {
    await pause();
    const placed = await place(entry.basis, version, versionOf);
    const held = placed && !placed.sentence?.ignored ? hold(entry, placed) : undefined;
    if (held) all.push(held);
  }
  return all;
}

function findingAt(entry: FindingEntry, placed: Placed, version: Version): RatedFinding | undefined {
  const { fix, ...finding } = entry.finding;
  const related = finding.related.flatMap((source, index) => {
    const now = placed.sources.get(`${index}`);
    return now === null ? [] : { ...source, ...now };
  });
  // A sentence is still at odds with the others when one of them has changed.
  const needed = finding.rule === 'contradiction' ? 1 : finding.related.length;
  if (!placed.hasContext || related.length < needed) return undefined;
  const fixed = entry.fix && version.find(entry.fix)?.span;
  return {
    ...finding,
    range: version.positions.rangeOf(placed.span),
    related,
    ...(fix && fixed && { fix: { range: version.positions.rangeOf(fixed), text: fix.text } }),
  };
}
