import { isOnlyNearest } from '../../presentation/statement.js';
import { percent } from '../../presentation/wording.js';
import type { Report, TreeNode } from '../../reasoning/report/report.js';
import type { RatedFinding, SentenceReview } from '../result.js';
import { decidingPassage, isCovered, nearestPassage, recalledIn } from './grounds.js';
import { STANDING_LABELS, STANDINGS, type Judgement, type Standing } from './types.js';

/** The worst of what the report and the findings say. */
export function judge(sentence: SentenceReview, findings: readonly RatedFinding[]): Judgement {
  const [report] = sentence.reports;
  const own = report ? fromReport(report) : withoutReport(sentence);
  const isRefuted = own.standing === 'contradicted';
  const [worst] = findings
    .map((finding) => fromFinding(finding, report))
    .sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing));
  if (isRefuted && findings.some(({ rule }) => rule === 'refuted')) return own;
  if (isRefuted) return worst ?? { ...own, isDismissed: true };
  // That its source lacks a sentence tells the writer more than that the model is unsure of it.
  const isKept = !worst || (worst.standing !== 'contradicted' && own.leaning === 'false');
  return isKept ? own : worst;
}

function judgement(standing: Standing, reason: string, fields: Partial<Judgement> = {}): Judgement {
  const label = STANDING_LABELS[standing];
  return { standing, label, reason, basis: null, leaning: null, isClaim: true, ...fields };
}

function withoutReport({ skipped, error }: SentenceReview): Judgement {
  if (error) return judgement('unchecked', `The check failed. ${error.message}`);
  return judgement('unchecked', skipped ?? 'The review has not reached it.', { isClaim: !skipped });
}

/** For a finding that says that something is wrong, rather than missing from the sources. */
export function standingOfFinding({ rule, severity }: RatedFinding): Standing {
  return severity === 'error' && rule !== 'bad-citation' ? 'contradicted' : 'doubtful';
}

function fromFinding(finding: RatedFinding, report?: Report): Judgement {
  const { rule, message, related } = finding;
  if (rule === 'unsupported') return unsourced(report, message);
  const { quote, ...source } = related[0] ?? {};
  const passage =
    quote && 'path' in source ? ({ role: 'deciding', text: quote, source } as const) : undefined;
  const reason = rule === 'contradiction' ? 'It and another sentence cannot both be true.' : message;
  return judgement(standingOfFinding(finding), reason, { basis: 'passage', passage });
}

function unsourced(report: Report | undefined, message?: string): Judgement {
  const passage = report && nearestPassage(report);
  const reason =
    report?.grounding === 'partly-stated'
      ? 'The sources state only part of it.'
      : passage || !message
        ? 'The sources do not say this.'
        : message;
  return judgement('unsourced', reason, { passage });
}

function fromReport(report: Report): Judgement {
  const { verdict, grounding, model, nodes, unverifiable } = report;
  if (verdict === 'supported' || verdict === 'refuted') return settled(report, verdict === 'supported');
  const speaks = (node: TreeNode): boolean => node.kind === 'evidence' && !isOnlyNearest(node);
  const isWeighed = nodes.some((node) => node.pTrue !== null || (speaks(node) && node.stance === 'against'));
  if (verdict === 'unclear' && (isWeighed || grounding === 'stated' || (model && !grounding)))
    return doubtful(report);
  // An exact comparison reads one value, and so cannot tell that the sources lack the rest.
  return report.verifier !== null && nodes.some(({ kind }) => kind === 'evidence')
    ? unsourced(report)
    : judgement('unchecked', unverifiable ?? 'Nothing was found that bears on it.');
}

function settled(report: Report, isTrue: boolean): Judgement {
  const standing = isTrue ? 'confirmed' : 'contradicted';
  const recalled = recalledIn(report);
  if (report.basis === 'pins') {
    const reason = `Your pins or known facts make it ${isTrue}.`;
    return judgement(standing, reason, { basis: 'user', recalled });
  }
  const passage = decidingPassage(report, isTrue);
  if (passage && report.basis === 'evidence' && (!isTrue || isCovered(report))) {
    const reason = passage.via
      ? `A source bears on the model's reason for holding it ${isTrue}.`
      : `A source says ${isTrue ? 'so' : 'otherwise'}.`;
    return judgement(standing, reason, { basis: 'passage', passage });
  }
  const odds = `${percent(report.probability!)} likely to be true`;
  const reason = passage
    ? `It is ${odds}, partly by a source and partly from the model's memory.`
    : report.brief
      ? `The model believed it at first asking. No reasons were examined, and no source confirms it.`
      : `It is ${odds}, from the model's memory. No source ${isTrue ? 'confirms' : 'settles'} it.`;
  return judgement(standing, reason, {
    label: isTrue ? 'Believed by the model' : 'Disputed by the model',
    basis: 'memory',
    passage: passage ?? nearestPassage(report),
    recalled,
  });
}

/** Nearer to even than this, a leaning is noise. */
const LEAST_LEANING = 0.1;

function doubtful(report: Report): Judgement {
  const chance = report.probability ?? 0.5;
  const leaning = Math.abs(chance - 0.5) < LEAST_LEANING ? null : chance > 0.5 ? 'true' : 'false';
  const deciding = leaning ? decidingPassage(report, leaning === 'true') : undefined;
  const isRead = !report.model || (deciding !== undefined && report.basis === 'evidence');
  const origin = isRead ? 'by the sources' : "from the model's memory";
  const brevity = report.brief ? ' No reasons were examined.' : '';
  const reason = leaning
    ? `It leans ${leaning} ${origin} (${percent(chance)} likely), too weakly for a verdict.${brevity}`
    : 'Nothing settles it either way.';
  return judgement('doubtful', reason, {
    label: leaning ? `Doubtful, leans ${leaning}` : STANDING_LABELS.doubtful,
    basis: isRead ? 'passage' : 'memory',
    leaning,
    passage: deciding ? { ...deciding, role: 'nearest' } : nearestPassage(report),
    recalled: recalledIn(report),
  });
}
