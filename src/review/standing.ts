// Where each sentence of a review stands, in the words that the editor, the terminal, reports and agents share.
import { addTo } from '../core/multimap.js';
import type { Position, Range } from '../core/places.js';
import { lastAtOrBefore, Positions } from '../core/positions.js';
import { counted } from '../presentation/wording.js';
import type { FileReview, RatedFinding, SentenceReview } from './result.js';
import { faultIn } from './standing/fault.js';
import { judge } from './standing/judge.js';
import { STANDINGS, type SentenceStanding, type Standing } from './standing/types.js';

export * from './standing/types.js';

/** One for each sentence, in the review's order. `text` is what was reviewed; without it, no failing part is placed. */
export function standingsOf({ sentences, findings }: FileReview, text?: string): SentenceStanding[] {
  const source = text === undefined ? undefined : { text, positions: new Positions(text) };
  const held = findingsBySentence(sentences, findings);
  return sentences.map((sentence) => standingOf(sentence, held.get(sentence), source));
}

/** `findings` are those that `findingsBySentence` gives it. */
export function standingOf(
  sentence: SentenceReview,
  findings: readonly RatedFinding[] = [],
  source?: { readonly text: string; readonly positions: Positions },
): SentenceStanding {
  const judgement = judge(sentence, findings);
  const fault = judgement.standing === 'confirmed' ? undefined : faultIn(sentence, findings, source);
  return { sentence, findings, ...judgement, ...(fault && { fault }) };
}

/** The writer's word takes the place of the review's. The sentence keeps its report and findings. */
export function verifiedByHand({ sentence, findings }: SentenceStanding, note = ''): SentenceStanding {
  return {
    sentence,
    findings,
    standing: 'confirmed',
    label: 'Verified by hand',
    reason: note.trim() || 'The writer checked this.',
    basis: 'hand',
    leaning: null,
    isClaim: true,
  };
}

/** Whether the writer should look at it before publishing. */
export function needsAttention({ standing, isDismissed }: SentenceStanding): boolean {
  return standing !== 'confirmed' && standing !== 'unchecked' && !isDismissed;
}

/** For sorting, the most doubtful first. Sentences that assert nothing come last. */
export function byDoubt(a: SentenceStanding, b: SentenceStanding): number {
  return rankOf(a) - rankOf(b) || chanceOf(a) - chanceOf(b);
}

function rankOf({ standing, basis, isClaim, isDismissed }: SentenceStanding): number {
  if (!isClaim) return STANDINGS.length + 1;
  if (isDismissed) return STANDINGS.indexOf('confirmed') - 0.5;
  return STANDINGS.indexOf(standing) + (standing === 'confirmed' && basis !== 'memory' ? 0.5 : 0);
}

function chanceOf({ sentence, standing }: SentenceStanding): number {
  const { probability, verdict } = sentence.reports[0] ?? {};
  // A finding that needed no verdict says nothing of the odds.
  return verdict === 'supported' && standing !== 'confirmed' ? 0.5 : (probability ?? 0.5);
}

/** Each claim is counted under exactly one standing. */
export interface Tally extends Readonly<Record<Standing, number>> {
  readonly claims: number;
  /** Of the confirmed ones, those that only the model vouches for, and those that the writer verified. */
  readonly fromMemory: number;
  readonly byHand: number;
}

export function tally(standings: readonly SentenceStanding[]): Tally {
  const counts = { contradicted: 0, doubtful: 0, unsourced: 0, unchecked: 0, confirmed: 0 };
  const claims = standings.filter(({ isClaim }) => isClaim);
  for (const { standing } of claims) counts[standing]++;
  const confirmed = claims.filter(({ standing }) => standing === 'confirmed');
  return {
    claims: claims.length,
    ...counts,
    fromMemory: confirmed.filter(({ basis }) => basis === 'memory').length,
    byHand: confirmed.filter(({ basis }) => basis === 'hand').length,
  };
}

/** "2 of 9 claims confirmed. 3 believed by the model alone, 1 contradicted, 3 not checked." */
export function describeTally(counts: Tally): string {
  const others = [
    [counts.fromMemory, 'believed by the model alone'],
    [counts.contradicted, 'contradicted'],
    [counts.doubtful, 'doubtful'],
    [counts.unsourced, 'not in the sources'],
    [counts.unchecked, 'not checked'],
  ] as const;
  const rest = others.flatMap(([count, words]) => (count > 0 ? `${count} ${words}` : [])).join(', ');
  return `${describeConfirmed(counts)}.${rest && ` ${rest}.`}`;
}

/** What only the model vouches for does not count. */
export function describeConfirmed({ claims, confirmed, fromMemory, byHand }: Tally): string {
  if (claims === 0) return 'No claim was checked';
  const share = `${confirmed - fromMemory} of ${counted(claims, 'claim')} confirmed`;
  return byHand > 0 ? `${share} (${byHand} by hand)` : share;
}

/** The findings that start inside each sentence, and bear on what it claims. */
export function findingsBySentence(
  sentences: readonly SentenceReview[],
  findings: readonly RatedFinding[],
): Map<SentenceReview, RatedFinding[]> {
  const held = new Map<SentenceReview, RatedFinding[]>();
  if (findings.length === 0) return held;
  const ordered = sentences.toSorted((a, b) => ordinal(a.range.start) - ordinal(b.range.start));
  const starts = ordered.map(({ range }) => ordinal(range.start));
  for (const finding of findings.filter(({ isLink }) => !isLink)) {
    const sentence = ordered[lastAtOrBefore(starts, ordinal(finding.range.start))];
    if (sentence && holds(sentence.range, finding.range.start)) addTo(held, sentence, finding);
  }
  return held;
}

const ordinal = ({ line, character }: Position): number => line * 2 ** 28 + character;

const holds = ({ start, end }: Range, position: Position): boolean =>
  ordinal(start) <= ordinal(position) && ordinal(position) < ordinal(end);
