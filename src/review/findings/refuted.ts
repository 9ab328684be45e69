import { decidingWithPassages } from '../../presentation/statement.js';
import { percent } from '../../presentation/wording.js';
import type { Range, Span } from '../../core/places.js';
import type { Report } from '../../reasoning/report/report.js';
import { findingKey } from './key.js';
import type { Finding } from '../result.js';
import type { Claim } from '../../claims/claim.js';
import { correctionEdit } from '../../reasoning/correction/edit.js';

export function refutedFinding(claim: Claim, report: Report, rangeOf: (span: Span) => Range): Finding {
  const { document, sentence } = claim;
  const deciding = decidingWithPassages(report);
  const [reason] = deciding.filter(({ kind, value }) => kind !== 'part' && value !== false);
  const passage = reason && deciding.find(({ kind, parent }) => kind === 'evidence' && parent === reason.id);
  const failing = deciding.find(({ kind, value }) => kind === 'part' && value === false);
  const edit = report.correction && correctionEdit(document.text, sentence, report.claim, report.correction);
  const parts = [
    `“${report.claim}” is ${percent(report.probability ?? 0)} likely to be true.`,
    failing && `The part that fails: “${failing.text}”`,
    reason && `${LEADS[reason.kind] ?? 'The model’s reason'}: “${reason.text}”`,
    passage && `${LEADS.evidence}: “${passage.text}”`,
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

const LEADS: Readonly<Record<string, string>> = { evidence: 'The source says', fact: 'A known fact' };
