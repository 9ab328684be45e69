import { createPause } from '../../core/pace.js';
import type { Source, Span } from '../../core/places.js';
import type { Edit } from '../../reasoning/correction/edit.js';
import type { Report } from '../../reasoning/report/report.js';
import type { RatedFinding, SentenceReview } from '../../review/result.js';
import {
  findingsBySentence,
  standingOf,
  verifiedByHand,
  type SentenceStanding,
} from '../../review/standing.js';
import type { Placed } from '../follow/basis.js';
import type { Version } from '../follow/version.js';
import type { Current } from '../review/results/current.js';
import { isVerdict } from '../review/results/kept.js';
import type { Tick } from './ticks.js';

/** All that is shown of one sentence, or of one selection that was checked. */
export interface Annotation extends SentenceStanding {
  readonly span: Span;
  /** When its result came. Missing for a sentence that has none. */
  readonly at?: number;
  readonly fix?: Edit;
  /** Where its report is that of Check Claim. */
  readonly checkId?: string;
  /** Where it is a review's: the report before the user argued with it. */
  readonly original?: Report;
  readonly tick?: Tick;
}

export interface PlacedCheck extends Placed {
  readonly id: string;
  readonly report: Report;
  readonly at: number;
  readonly fix?: Edit;
}

export interface PlacedTick {
  readonly span: Span;
  readonly tick: Tick;
}

/**
 * Lays checks and ticks over a review, in reading order. All of them hold in `version`, and the latest check is first.
 * The writer's word comes before any verdict, and otherwise the later result.
 */
export async function annotate(
  version: Version,
  current: Current | undefined,
  checks: readonly PlacedCheck[],
  ticks: readonly PlacedTick[],
): Promise<Annotation[]> {
  const all = new Map<string, Annotation>();
  const nameOf = ({ start, end }: Span): string => `${start} ${end}`;
  for (const annotation of current ? await fromReview(version, current) : [])
    all.set(nameOf(annotation.span), annotation);
  const shown: Span[] = [];
  for (const check of checks) {
    const { span, at, report } = check;
    if (shown.some(({ start, end }) => start < span.end && span.start < end)) continue;
    shown.push(span);
    const under = all.get(nameOf(span));
    if (under?.original && under.at! > at && report.basis !== 'pins') continue;
    all.set(nameOf(span), fromCheck(version, check, under));
  }
  for (const { span, tick } of ticks) {
    const under = all.get(nameOf(span)) ?? standingOf(bare(version, span, tick.text));
    all.set(nameOf(span), {
      ...under,
      ...NO_DOUBT,
      ...verifiedByHand(under, tick.note),
      span,
      at: tick.at,
      tick,
    });
  }
  return [...all.values()].sort((a, b) => a.span.start - b.span.start);
}

const NO_DOUBT = {
  fault: undefined,
  fix: undefined,
  passage: undefined,
  recalled: undefined,
  isDismissed: undefined,
};

async function fromReview(version: Version, { review, origins, stage }: Current): Promise<Annotation[]> {
  const { positions } = version;
  const held = findingsBySentence(review.sentences, review.findings);
  const pause = createPause();
  const annotations: Annotation[] = [];
  for (const sentence of review.sentences) {
    await pause();
    const [origin, findings = []] = [origins.get(sentence), held.get(sentence)];
    const original = origin?.entry.outcome.reports[0];
    // A brief report's tree is grown later, with other passages under the same ids.
    const standing = judged(sentence, findings, version, original?.brief ? undefined : origin);
    if (!standing.isClaim) continue;
    const isChanged = !origin && findings.length === 0 && stage === 'finished';
    const fix = findings.find((finding) => finding.fix)?.fix;
    annotations.push({
      ...standing,
      ...(isChanged && { reason: 'It is new, or it or what it rested on has changed since the review.' }),
      span: positions.spanOf(sentence.range),
      at: origin?.entry.at,
      original,
      fix:
        fix && standing.standing !== 'confirmed'
          ? { span: positions.spanOf(fix.range), text: fix.text }
          : undefined,
    });
  }
  return annotations;
}

function fromCheck(version: Version, check: PlacedCheck, under: Annotation | undefined): Annotation {
  const { id, span, report, at } = check;
  const sentence = {
    ...(under?.sentence ?? bare(version, span, report.claim)),
    reports: [report],
    error: undefined,
  };
  const standing = judged(sentence, under?.findings ?? [], version, check);
  const fix = check.fix ?? (standing.standing === 'confirmed' ? undefined : under?.fix);
  const isNarrow = fix && fix.span.end - fix.span.start < span.end - span.start;
  const fault = isNarrow ? version.positions.rangeOf(fix.span) : standing.fault;
  // Whoever asks for a check is shown its verdict, whatever they dismissed before.
  return { ...standing, isDismissed: undefined, fault, span, at, fix, checkId: id };
}

/** With its passage cited where that stands now. */
function judged(
  sentence: SentenceReview,
  findings: readonly RatedFinding[],
  version: Version,
  placed: Placed | undefined,
): SentenceStanding {
  const [report] = sentence.reports;
  const counted = isOverruled(report) ? findings.filter((finding) => !isVerdict(finding)) : findings;
  const standing = { ...standingOf(sentence, counted, version), findings };
  const { passage } = standing;
  const node = passage?.source && report?.nodes.find(({ source }) => source === passage.source);
  const source: Source | null | undefined = node && placed?.sources.get(node.id);
  return passage && source ? { ...standing, passage: { ...passage, source } } : standing;
}

/** Whether the user's pins have undone what a review found. */
export const isOverruled = (report: Report | undefined): boolean =>
  report?.basis === 'pins' && report.verdict !== 'refuted';

function bare({ positions }: Version, span: Span, text: string): SentenceReview {
  return { text, range: positions.rangeOf(span), reports: [] };
}
