import { Positions } from '../../core/positions.js';
import { sourceInFull } from '../../presentation/statement.js';
import { counted } from '../../presentation/wording.js';
import type { Range, Source } from '../../core/places.js';
import { noticesOf } from '../../review/notices.js';
import { detailsOf } from '../../review/standing/details.js';
import type { Doubt } from '../../review/summary.js';
import type { ReviewedFile } from './output.js';

export function describeListing({ name, review }: ReviewedFile): string[] {
  return review.sentences.map(({ text, range }) => `${place(name, range)}: ${text}`);
}

export function describeFindings(
  { name, document, review }: ReviewedFile,
  nameOf: (path: string) => string,
): string[] {
  if (review.findings.length === 0) return [];
  const text = document?.text ?? '';
  const positions = new Positions(text);
  return review.findings.flatMap(({ rule, severity, range, message, related, fix, key }) => [
    `${place(name, range)}: ${rule}${severity === 'error' ? '' : ` (${severity})`}: ${message}`,
    ...quoteLine(text, positions, range),
    ...related.map(({ quote, ...source }) => `  see ${cite(source, quote, nameOf)}`),
    ...(fix ? [`  fix ${place(name, fix.range)}: ${fix.text}`] : []),
    `  key ${key}`,
    '',
  ]);
}

const MOST_DOUBTS = 10;

/** Indented, so that no tool that reads findings from a log takes them for some. */
export function describeDoubts(doubts: readonly Doubt[], nameOf: (path: string) => string): string[] {
  if (doubts.length === 0) return [];
  const listed = doubts
    .slice(0, MOST_DOUBTS)
    .flatMap(({ path, standing }) => [
      `  ${place(nameOf(path), standing.sentence.range)}: ${standing.label.toLowerCase()}: ${standing.sentence.text}`,
      ...detailsOf(standing).map(
        ({ lead, text, source }) =>
          `    ${lead.toLowerCase()}${source ? ` ${cite(source, text, nameOf)}` : `: ${text}`}`,
      ),
    ]);
  const more = doubts.length - MOST_DOUBTS;
  return [
    'Worth a second look:',
    ...listed,
    ...(more > 0 ? [`  and ${more} more, which --format html shows.`] : []),
    '',
  ];
}

function cite(source: Source, quote: string | undefined, nameOf: (path: string) => string): string {
  const where = source.page ? sourceInFull(source) : place(nameOf(source.path), source.range);
  return `${where}${quote ? `${source.page ? ' ' : ''}: ${quote}` : ''}`;
}

export function describeNotices({ name, review }: ReviewedFile): string[] {
  return noticesOf(review).map(
    ({ message, range }) => `${range ? place(name, range) : name}: note: ${message}`,
  );
}

/** One line for each file that failed, and one for all the sentences that failed for the same cause. */
export function describeErrors(files: readonly ReviewedFile[]): string[] {
  const causes = new Map<string, { first: string; count: number }>();
  for (const { name, review } of files) {
    for (const { error, range } of review.sentences) {
      if (!error) continue;
      const { first, count } = causes.get(error.message) ?? { first: place(name, range), count: 0 };
      causes.set(error.message, { first, count: count + 1 });
    }
  }
  return [
    ...files.flatMap(({ name, review }) => (review.error ? [`${name}: ${review.error.message}`] : [])),
    ...Array.from(
      causes,
      ([message, { first, count }]) =>
        `${first}: ${counted(count, 'sentence')} could not be checked: ${message}`,
    ),
  ];
}

function place(name: string, { start }: Range): string {
  return `${name}:${start.line + 1}:${start.character + 1}`;
}

const CONTEXT = 40;
const LONGEST_MARK = 160;

/** The first line of `range`, cut short if it is long, with marks under the range. */
function quoteLine(text: string, positions: Positions, range: Range): string[] {
  const line = positions.lineSpan(range.start.line);
  const { start, end: rangeEnd } = positions.spanOf(range);
  const end = Math.min(rangeEnd, line.end, start + LONGEST_MARK);
  const from = start - line.start > 2 * CONTEXT ? start - CONTEXT : line.start;
  const to = line.end - end > 2 * CONTEXT ? end + CONTEXT : line.end;
  const before = (from > line.start ? '…' : '') + text.slice(from, start);
  const number = String(range.start.line + 1).padStart(5);
  return [
    `${number} | ${before}${text.slice(start, to)}${to < line.end ? '…' : ''}`,
    `${' '.repeat(number.length)} | ${' '.repeat(columns(before))}${'^'.repeat(columns(text.slice(start, end)) || 1)}`,
  ];
}

function columns(text: string): number {
  return [
    ...text
      .replace(/\p{M}/gu, '')
      .replace(/[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu, '  '),
  ].length;
}
