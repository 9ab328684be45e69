import { decidingWithPassages } from '../../presentation/statement.js';
import { percent } from '../../presentation/wording.js';
import type { Range, Span } from '../../core/places.js';
import type { Report } from '../../reasoning/report/report.js';
import { decidingPassage } from '../standing/grounds.js';
import type { Judgement } from '../standing/types.js';
import { excerpt } from './excerpt.js';
import { findingKey } from './key.js';
import type { Finding } from '../result.js';
import type { Claim } from '../../claims/claim.js';
import { correctionEdit } from '../../reasoning/correction/edit.js';

export function refutedFinding(claim: Claim, report: Report, rangeOf: (span: Span) => Range): Finding {
  const { document, sentence } = claim;
  const deciding = decidingWithPassages(report);
  const first = deciding.find(({ kind, value }) => kind !== 'part' && value !== false);
  const reason = first?.kind === 'evidence' ? undefined : first;
  const passage = decidingPassage(report, false);
  const failing = deciding.find(({ kind, value }) => kind === 'part' && value === false);
  const edit = report.correction && correctionEdit(document.text, sentence, report.claim, report.correction);
  const parts = [
    `“${report.claim}” is ${percent(report.probability ?? 0)} likely to be true.`,
    failing && `The part that fails: “${failing.text}”`,
    reason && `${reason.kind === 'fact' ? 'A known fact' : 'The model’s reason'}: “${reason.text}”`,
    passage && `${SOURCE_SAYS}: “${excerpt(passage.text, passage.via ?? report.claim)}”`,
    report.correction && `Correction: “${report.correction}”`,
  ];
  return {
    rule: 'refuted',
    range: rangeOf(sentence.span),
    message: parts.filter(Boolean).join(' '),
    related: deciding.flatMap(({ source, text }) => (source ? [{ ...source, quote: text }] : [])),
    key: findingKey('refuted', sentence.text),
    ...(edit && { fix: { range: rangeOf(edit.span), text: edit.text } }),
  };
}

const SOURCE_SAYS = 'The source says';

/** For a message that stands at its sentence, and so need not repeat it. Undefined where no passage decides. */
export function briefRefutation(
  { label, reason, basis, passage }: Judgement,
  claim: string,
): string | undefined {
  if (passage?.role !== 'deciding') return undefined;
  const lead = basis === 'passage' && !passage.via ? SOURCE_SAYS : `${reason} ${SOURCE_SAYS}`;
  return `${label}. ${lead}: “${excerpt(passage.text, passage.via ?? claim)}”`;
}
