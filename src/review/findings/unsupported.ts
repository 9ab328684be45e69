import type { Claim } from '../../claims/claim.js';
import type { Range, Span } from '../../core/places.js';
import type { Passage } from '../../evidence/passage.js';
import { tag, type Token } from '../../language/tagger.js';
import { termsOf } from '../../language/terms.js';
import { CLAIM_ID, type Report, type TreeNode } from '../../reasoning/report/report.js';
import type { Expected } from '../../workspace/evidence/citations/work.js';
import type { Finding } from '../result.js';
import { misquoted } from './bad-citation.js';
import { excerpt } from './excerpt.js';
import { findingKey } from './key.js';

/** The verifier misses some paraphrases, so its silence counts only beside so many new words, or a new name or number. */
const FEWEST_NEW_WORDS = 2;

/** For a sentence that its sources ought to state. Undefined where they do, or where that is in doubt. */
export function unsupportedFinding(
  { sentence }: Claim,
  report: Report,
  { cited, passages }: Expected,
  rangeOf: (span: Span) => Range,
): Finding | undefined {
  // The user's own facts are as good as a source.
  if (report.basis === 'pins') return undefined;
  const parts = report.nodes.filter(({ kind }) => kind === 'part');
  const evidenceOn = ({ id }: TreeNode): TreeNode[] =>
    report.nodes.filter(({ kind, parent }) => kind === 'evidence' && parent === id);
  const open = (parts.length > 0 ? parts : report.nodes.filter(({ id }) => id === CLAIM_ID))
    .filter((part) => !evidenceOn(part).some(({ stance }) => stance === 'for'))
    .map((part) => ({ evidence: evidenceOn(part), ...newWordsOf(part.text, sentence.text, passages) }));
  const isAgainst = ({ stance, sourceKind }: TreeNode): boolean =>
    stance === 'against' && sourceKind === 'named';
  // A passage that only leans against the sentence is too often about something else.
  const against =
    report.verdict === 'refuted' ? open.flatMap(({ evidence }) => evidence).find(isAgainst) : undefined;
  const lacking = open.filter(({ isTelling }) => isTelling);
  if (!against && lacking.length === 0) return undefined;

  const nearest =
    against ?? lacking.flatMap(({ evidence }) => evidence).find(({ sourceKind }) => sourceKind === 'named');
  const names = [...new Set(cited.map(({ citation }) => citation.target))];
  const where = names.length > 0 ? names.join(' or ') : 'your sources';
  const phrases = [...new Set(lacking.flatMap(({ phrases }) => phrases))].map((phrase) => `“${phrase}”`);
  const message = against
    ? `Not in ${where}. The source seems to say otherwise: “${excerpt(against.text, report.claim)}”`
    : [
        `${report.grounding === 'partly-stated' ? 'Only partly' : 'Not'} in ${where}.`,
        `No support for ${phrases.join(', ')}.`,
        nearest ? `Nearest passage: “${nearest.text}”` : 'No passage is on this subject.',
      ].join(' ');
  return {
    rule: 'unsupported',
    range: rangeOf(sentence.span),
    message,
    related: nearest?.source ? [{ ...nearest.source, quote: nearest.text }] : [],
    key: findingKey('unsupported', sentence.text),
    ...(!against && misquoted(sentence, cited).length > 0 && { repeats: 'bad-citation' }),
  };
}

/** The writer's words in a statement that the sources lack where they come nearest to it, joined where they adjoin. */
function newWordsOf(
  statement: string,
  written: string,
  passages: readonly Passage[],
): { phrases: string[]; isTelling: boolean } {
  const [known, own] = [termsAround(statement, passages), new Set(termsOf(written))];
  const spans: { start: number; end: number }[] = [];
  const tokens = tag(statement);
  const fresh = tokens.filter(({ text }) => termsOf(text).some((term) => own.has(term) && !known.has(term)));
  const isInFreshName = (token: Token, at: number): boolean =>
    token.pos === 'PROPN' &&
    [tokens[at - 1], tokens[at + 1]].some((next) => next?.pos === 'PROPN' && fresh.includes(next));
  for (const { start, end } of tokens.filter(
    (token, at) => fresh.includes(token) || isInFreshName(token, at),
  )) {
    const last = spans.at(-1);
    if (last && /^[ -]?(?:\w{1,3} ){0,2}$/.test(statement.slice(last.end, start))) last.end = end;
    else spans.push({ start, end });
  }
  return {
    phrases: spans.map(({ start, end }) => statement.slice(start, end)),
    isTelling: fresh.length >= FEWEST_NEW_WORDS || fresh.some(({ pos }) => pos === 'NUM' || pos === 'PROPN'),
  };
}

const PLACES = 3;
/** Passages on either side of a place. */
const REACH = 12;

/** A long source has nearly every word somewhere, so only about a page around the likeliest places counts. */
function termsAround(statement: string, passages: readonly Passage[]): Set<string> {
  const weights = [...new Set(termsOf(statement))].map((term) => {
    const holders = passages.reduce((count, { terms }) => count + Number(terms.has(term)), 0);
    return { term, weight: Math.log(1 + passages.length / (1 + holders)) };
  });
  const places = passages
    .map((passage) => ({
      passage,
      score: weights.reduce((sum, { term, weight }) => sum + (passage.terms.has(term) ? weight : 0), 0),
    }))
    .sort((a, b) => b.score - a.score)
    .slice(0, PLACES);
  return new Set(
    places
      .flatMap(({ passage: { document, position } }) =>
        document.slice(Math.max(0, position - REACH), position + REACH + 1),
      )
      .flatMap(({ terms }) => [...terms]),
  );
}
