import { escapeRegExp } from '../../../core/regexp.js';
import { findQuantities } from '../../../language/quantities.js';
import { isIdentifier } from '../../../language/words.js';
import type { StaleReference } from '../outcome.js';
import type { Line, Page } from '../../page/page.js';

/** "There are three modes:" above a list of four. The items may be grouped in some other way, so each is a guess. */
export function wrongCounts(page: Page): StaleReference[] {
  return page.lines.flatMap((line, index) => {
    const { text, span, role } = line.sentence;
    if (
      role !== 'body' ||
      !line.isAboutNow ||
      !text.includes(':') ||
      /\b(?:suppose|example|if)\b/i.test(text)
    )
      return [];
    const [, lead = line.marked, series] = INLINE.exec(line.marked.slice(0, 1000)) ?? [];
    if (!series && !text.endsWith(':')) return [];
    const [count, other] = findQuantities(lead).filter(({ amount }) => amount !== 1);
    if (
      !count ||
      other ||
      count.unit ||
      count.amount > 30 ||
      !ANNOUNCES.test(line.marked.slice(0, count.span.start))
    )
      return [];
    if (!/^[a-z]+ (?:[\w`-]+ ){0,2}?[a-z]+s\b/i.test(line.marked.slice(count.span.start))) return [];
    const listed =
      series?.match(/`[^`]+`/g)?.length ||
      itemsAfter(page.document.text.slice(span.end, span.end + 50_000)) ||
      namedSections(page.lines, index);
    const place = page.locate(line, count.span);
    if (!place || listed < 2 || listed === count.amount) return [];
    return [
      {
        span: place,
        message: `"${series ? lead.replaceAll('`', '') : text}" is followed by ${listed}.`,
        isGuess: true,
        isWrongValue: true,
      },
    ];
  });
}

/** "There are two modes: `a`, `b` and `c`." */
const INLINE = /^([^:]*:) (`[^`]+`(?:, `[^`]+`)*,? and `[^`]+`)\.?$/;
const ANNOUNCES =
  /(?:^|\b(?:are|has|have|following|these|of|in|provides|supports|offers|accepts|takes|defines|exposes|includes|emits)(?: currently| only)? )$/i;

function itemsAfter(rest: string): number {
  const [opening, indent = '', marker = ''] = /^[*_]*\s*?\n( *)([-*+]|\d+[.)]|#\.) /.exec(rest) ?? [];
  if (!opening) return 0;
  const item = new RegExp(`^${indent}${/\d/.test(marker) ? '\\d+[.)]' : escapeRegExp(marker)} `);
  const paragraphs = rest.slice(opening.lastIndexOf('\n') + 1).split(/\n\s*\n/);
  const end = paragraphs.findIndex(
    (paragraph) => !item.test(paragraph) && !paragraph.startsWith(`${indent} `),
  );
  // Where the list is taken up again after a code block or a remark, its length is not known.
  if (
    end >= 0 &&
    paragraphs.slice(end, end + 4).some((paragraph) => item.test(paragraph) || paragraph.startsWith('```'))
  )
    return 0;
  return paragraphs
    .slice(0, end < 0 ? undefined : end)
    .flatMap((paragraph) => paragraph.split('\n'))
    .filter((line) => item.test(line)).length;
}

/** The subsections that follow at once, as far as each is headed by a name. */
function namedSections(lines: readonly Line[], index: number): number {
  const depth = lines[index]!.sentence.outline.length;
  let count = 0;
  for (let at = index + 1; at < lines.length && lines[at]!.sentence.outline.length >= depth; at++) {
    const { role, outline, text } = lines[at]!.sentence;
    if (outline.length > depth) continue;
    if (role !== 'heading' || text.includes(' ') || !isIdentifier(text)) break;
    count++;
  }
  return count;
}
