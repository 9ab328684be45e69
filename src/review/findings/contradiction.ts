import type { Claim } from '../../claims/claim.js';
import { settle, type Conflict } from '../contradictions/disputes.js';
import { findingKey } from './key.js';
import { counted } from '../../presentation/wording.js';
import type { Range } from '../../core/places.js';
import type { FileInReview } from '../file.js';

/** Gives each file the findings that the conflicts and the verdicts so far lay on it. Returns the files that changed. */
export function placeContradictions(
  files: readonly FileInReview[],
  conflicts: readonly Conflict[],
  weighVerdicts: boolean,
): FileInReview[] {
  const fileOf = fileFinder(files);
  const belief = (claim: Claim): number | null => {
    const [report] = fileOf(claim).outcomes.get(claim.sentence)?.reports ?? [];
    return weighVerdicts && (report?.verdict === 'supported' || report?.verdict === 'refuted')
      ? report.probability
      : null;
  };
  const rangeOf = (claim: Claim): Range => fileOf(claim).rangeOf(claim.sentence.span);
  const isSelected = (claim: Claim): boolean => fileOf(claim).isSelected(rangeOf(claim));
  // A named source may be under review too. Then it has refuted the claim already, and one finding is enough.
  const isRefutedBy = (claim: Claim, others: readonly Claim[]): boolean => {
    const { verdict, nodes = [] } = fileOf(claim).outcomes.get(claim.sentence)?.reports[0] ?? {};
    const cited = nodes.flatMap(({ kind, source }) => (kind === 'evidence' ? (source?.path ?? []) : []));
    return verdict === 'refuted' && others.every(({ document }) => cited.includes(document.path));
  };
  const changed = new Set(files.filter((file) => file.contradictions.splice(0).length > 0));
  for (const dispute of settle(conflicts, belief)) {
    const sides = [dispute.claim, ...dispute.opponents];
    // Where only part of the text is under review, the finding has to stand in that part.
    const claim = sides.find(isSelected) ?? dispute.claim;
    const others = claim === dispute.claim ? dispute.opponents : [dispute.claim];
    const key = findingKey(
      'contradiction',
      ...[dispute.claim, dispute.opponents[0]].map(({ sentence }) => sentence.text).sort(),
    );
    const more = others.length > 1 ? ` and ${counted(others.length - 1, 'other sentence')}` : '';
    const file = fileOf(claim);
    if (!file.isInShard(key) || (weighVerdicts && isRefutedBy(claim, others))) continue;
    // A writer who has dismissed a sentence's refutation stands by that sentence.
    if (file.isDismissed(findingKey('refuted', claim.sentence.text))) continue;
    changed.add(file);
    file.contradictions.push({
      rule: 'contradiction',
      range: rangeOf(claim),
      message: `Contradicts “${others[0]?.sentence.text}”${more}`,
      related: others.map((other) => ({
        path: other.document.path,
        range: rangeOf(other),
        quote: other.sentence.text,
      })),
      key,
    });
  }
  return [...changed];
}

export function fileFinder(files: readonly FileInReview[]): (claim: Claim) => FileInReview {
  const byDocument = new Map(files.map((file) => [file.document, file]));
  return ({ document }) => byDocument.get(document)!;
}
