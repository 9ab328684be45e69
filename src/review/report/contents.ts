// What a report says, whether it is written as HTML or as Markdown.
import type { Source } from '../../core/places.js';
import { RULES } from '../../core/rules.js';
import { provenance } from '../../presentation/answer.js';
import { describeStatement } from '../../presentation/statement.js';
import { treeRows } from '../../presentation/tree-rows.js';
import { counted, percent } from '../../presentation/wording.js';
import type { Report } from '../../reasoning/report/report.js';
import { byDoubt, needsAttention, markOf, MARKS, type Mark, tally, type Tally } from '../standing.js';
import { standingOfFinding } from '../standing/judge.js';
import { describeFindings, describeGaps, summarize } from '../summary.js';
import { annotate, lineOf, type AnnotatedDraft, type MarkedSentence, type ReviewedDraft } from './draft.js';

export interface Contents {
  readonly title: string;
  /** How many there are, and what was skipped or failed. */
  readonly findings: string;
  readonly counts: Tally;
  /** The marks that occur, and how often. */
  readonly legend: readonly { readonly mark: Mark; readonly count: number }[];
  readonly drafts: readonly AnnotatedDraft[];
  /** The most doubtful things, and how many more there are. */
  readonly attention: readonly Attention[];
  readonly moreAttention: number;
  /** Each claim's number, from 1. */
  readonly numbers: ReadonlyMap<MarkedSentence, number>;
  readonly footer: string;
}

export interface Attention {
  readonly mark: Mark;
  readonly label: string;
  readonly text: string;
  readonly place: string;
  /** Missing for a finding that is about no sentence. */
  readonly number?: number;
}

const MOST_LISTED = 30;

export function contentsOf(reviewed: readonly ReviewedDraft[]): Contents {
  const drafts = reviewed.map(annotate);
  const claims = drafts.flatMap(({ sentences }) => sentences.filter(({ isClaim }) => isClaim));
  const counts = tally(claims);
  const summary = summarize(
    reviewed.map(({ review }) => review),
    counts,
  );
  const numbers = new Map(claims.map((claim, at) => [claim, at + 1]));
  const attention = attentionIn(drafts, numbers);
  const models = new Set(
    claims.flatMap(({ sentence }) => sentence.reports.filter(({ model }) => model).map(provenance)),
  );
  return {
    title: drafts.length === 1 ? drafts[0]!.name : counted(drafts.length, 'file'),
    findings: `${describeFindings(summary)} ${describeGaps(summary)}`,
    counts,
    legend: (Object.keys(MARKS) as Mark[])
      .map((mark) => ({ mark, count: claims.filter((claim) => markOf(claim) === mark).length }))
      .filter(({ count }) => count > 0),
    drafts,
    attention: attention.slice(0, MOST_LISTED),
    moreAttention: Math.max(0, attention.length - MOST_LISTED),
    numbers,
    footer: `Checked with Maieutic. ${[...models].join('; ') || 'No language model was asked'}. Models make mistakes, so read the passage before you act on a mark.`,
  };
}

function attentionIn(drafts: readonly AnnotatedDraft[], numbers: Contents['numbers']): Attention[] {
  const placeOf = (name: string, line: number): string =>
    `${drafts.length > 1 ? `${name}, ` : ''}line ${line}`;
  const sentences = drafts
    .flatMap(({ name, sentences }) =>
      sentences.filter(needsAttention).map((standing) => ({ name, standing })),
    )
    .sort((a, b) => byDoubt(a.standing, b.standing))
    .map(({ name, standing }) => ({
      mark: markOf(standing),
      label: standing.label,
      text: standing.sentence.text,
      place: placeOf(name, lineOf(standing.sentence)),
      number: numbers.get(standing),
    }));
  const findings = drafts.flatMap(({ name, loose }) =>
    loose.map((finding) => ({
      mark: standingOfFinding(finding),
      label: RULES[finding.rule].title,
      text: finding.message,
      place: placeOf(name, lineOf(finding)),
    })),
  );
  const isContradicted = ({ mark }: Attention): number => Number(mark === 'contradicted');
  return [...sentences, ...findings].sort((a, b) => isContradicted(b) - isContradicted(a));
}

export interface Step {
  /** From 0. */
  readonly depth: number;
  readonly role: string;
  readonly status: string;
  readonly text: string;
  readonly source?: Source;
}

/** The statements that were weighed. None where they would only repeat the passage. */
export function reasoningOf(report: Report | undefined): Step[] {
  const rows = report ? treeRows(report).slice(1) : [];
  if (!report || (rows.length === 1 && rows[0]!.node.kind === 'evidence')) return [];
  return rows.map(({ node, depth }) => {
    const { role, status, belief } = describeStatement(report, node);
    const believed = belief === null ? '' : `, belief ${percent(belief)}`;
    return {
      depth: depth - 1,
      role,
      status: status.toLowerCase() + believed,
      text: node.text,
      source: node.source,
    };
  });
}
