import type { Claim } from '../../claims/claim.js';
import { createPause } from '../../core/pace.js';
import type { Readers } from '../../evidence/reading/read.js';
import { FileInReview } from '../file.js';
import type { ReviewOptions } from '../options.js';
import { findConflicts } from './conflicts.js';
import type { Conflict } from './disputes.js';

/**
 * Where a claim's report quotes against it a document that is not under review, compares the two sentences as if it
 * were. So the finding, and its key, are the same whether the two are reviewed together or alone.
 */
export async function conflictsWithOtherDocuments(
  files: readonly FileInReview[],
  options: ReviewOptions,
  readers: Readers,
  signal: AbortSignal,
): Promise<{ conflicts: Conflict[]; files: FileInReview[] }> {
  const pause = createPause(signal);
  const underReview = new Set(files.map(({ document }) => document.path));
  const others = new Map<string, FileInReview>();
  const conflicts: Conflict[] = [];
  for (const file of files) {
    for (const claim of file.claims) {
      const { nodes = [] } = file.outcomes.get(claim.sentence)?.reports[0] ?? {};
      for (const { sourceKind, stance, source } of nodes) {
        if (sourceKind !== 'document' || stance !== 'against' || !source || underReview.has(source.path))
          continue;
        const document =
          others.get(source.path)?.document ?? (await options.evidence?.documentAt(source.path));
        if (!document) continue;
        const other =
          others.get(source.path) ?? (await FileInReview.open(document, { selected: () => false }, pause));
        others.set(source.path, other);
        const isQuoted = ({ sentence }: Claim): boolean => {
          const { line, character } = other.rangeOf(sentence.span).start;
          return line === source.range.start.line && character === source.range.start.character;
        };
        conflicts.push(
          ...(await findConflicts([...other.claims.filter(isQuoted), claim], () => true, readers, signal)),
        );
      }
    }
  }
  return { conflicts, files: [...others.values()] };
}
