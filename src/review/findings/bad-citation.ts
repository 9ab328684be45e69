import type { Range, Span } from '../../core/places.js';
import { someOf } from '../../core/some-of.js';
import type { Sentence } from '../../documents/document.js';
import type { Cited, Work } from '../../workspace/evidence/citations/work.js';
import type { Finding } from '../result.js';
import { findingKey } from './key.js';

/** One finding for each citation that is wrong, and for each quotation that none of the cited works has. */
export function citationFindings(
  sentence: Sentence,
  cited: readonly Cited[],
  rangeOf: (span: Span) => Range,
): Finding[] {
  const finding = (span: Span, message: string): Finding => ({
    rule: 'bad-citation',
    range: rangeOf(span),
    message,
    related: [],
    key: findingKey('bad-citation', message),
  });
  const names = cited.map(({ citation }) => citation.target).join(' or ');
  return [
    ...cited.flatMap(({ fault, citation }) => (fault ? finding(citation.span, fault) : [])),
    ...misquoted(sentence, cited).map((words) =>
      finding(sentence.span, `The words “${words}” are not in ${names}.`),
    ),
  ];
}

/** Fewer words in quotation marks are a term, or irony. */
const FEWEST_QUOTED = 4;

/** The quotations that none of the cited works has. */
export function misquoted({ text, incomplete, symbolic }: Sentence, cited: readonly Cited[]): string[] {
  if (incomplete || symbolic || cited.length === 0 || !cited.every(({ work }) => work?.isWhole)) return [];
  const isFound = (piece: string): boolean =>
    cited.some(
      ({ work, title = '' }) => lettersOfWork(work!).includes(piece) || lettersOf(title).includes(piece),
    );
  return Array.from(
    text.matchAll(/“([^“”]+)”|(?<!\w)"([^"]+)"/g),
    ([, curly, straight]) => curly ?? straight!,
  ).filter(
    (quotation) =>
      quotation.split(' ').length >= FEWEST_QUOTED &&
      // The writer may leave words out, and put their own in brackets.
      !quotation
        .split(/…|\. ?\. ?\.|\[[^\]]*\]/)
        .map(lettersOf)
        .every(isFound),
  );
}

/** Line breaks, hyphens, accents and punctuation differ from one copy of a text to the next. */
const lettersOf = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

const letters = new WeakMap<Work, string>();

function lettersOfWork(work: Work): string {
  if (!letters.has(work)) letters.set(work, lettersOf(work.text));
  return letters.get(work)!;
}

/** Says which cited works were not read, in one notice for each reason. */
export function unreadNotices(cited: readonly Cited[]): string[] {
  const byReason = new Map<string, Set<string>>();
  for (const { unread, citation } of cited)
    if (unread) byReason.set(unread, (byReason.get(unread) ?? new Set<string>()).add(citation.target));
  return Array.from(
    byReason,
    ([reason, names]) => `Cited, but not read in full: ${someOf([...names])}. ${reason}`,
  );
}
