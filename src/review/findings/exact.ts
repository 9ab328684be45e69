import type { Stale } from '../../code/checks/stale.js';
import type { ExactComparison, ExactResult } from '../../code/exact.js';
import type { Range, Span } from '../../core/places.js';
import type { Sentence } from '../../documents/document.js';
import type { Finding } from '../result.js';
import { findingKey } from './key.js';

type RangeOf = (span: Span) => Range;

/** One finding for each wrong value, and for each thing that is mentioned and missing. */
export function exactFindings({ comparisons, stale }: ExactResult, rangeOf: RangeOf): Finding[] {
  return [
    ...[...comparisons].flatMap(([sentence, all]) =>
      all.filter(({ agrees }) => !agrees).map((comparison) => wrongValue(sentence, comparison, rangeOf)),
    ),
    ...stale.map((reference) => staleFinding(reference, rangeOf)),
  ];
}

function wrongValue(sentence: Sentence, comparison: ExactComparison, rangeOf: RangeOf): Finding {
  const { statement, source, fileName, quote, fix, isGuess } = comparison;
  return {
    rule: 'refuted',
    ...(isGuess && { severity: 'warning' }),
    range: rangeOf(sentence.span),
    message: `${fileName}:${source.range.start.line + 1} says otherwise. ${statement}`,
    related: [{ ...source, quote }],
    key: findingKey('refuted', sentence.text, statement),
    ...(fix && { fix: { range: rangeOf(fix.span), text: fix.text } }),
  };
}

function staleFinding(reference: Stale, rangeOf: RangeOf): Finding {
  const { span, message, replacement, related, isGuess, isFixable, isLink } = reference;
  const range = rangeOf(span);
  const rule = reference.isWrongValue ? 'refuted' : 'stale-reference';
  return {
    rule,
    ...(isGuess && { severity: 'warning' }),
    ...(isLink && { isLink }),
    range,
    message: replacement ? `${message} Did you mean "${replacement}"?` : message,
    related: related ? [related.file.sourceOf(related.span)] : [],
    key: findingKey(rule, message),
    ...(replacement && isFixable && { fix: { range, text: replacement } }),
  };
}
