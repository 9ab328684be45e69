import { isInDictionary } from '../../language/tagger.js';

/** A line of a PDF page. `y` grows upwards. */
export interface PdfLine {
  readonly text: string;
  readonly y: number;
  readonly size: number;
  readonly width: number;
}

/**
 * Pages of lines in reading order as plain text, with a form feed before each but the first. Running heads and page
 * numbers go and footnotes move aside, so that a sentence carries on over the page.
 */
export function layOut(pages: readonly (readonly PdfLine[])[]): string {
  const kept = withoutRunningHeads(pages).map(withNotesAside);
  const text = kept
    .map((lines, page) =>
      lines
        .map(
          (line, at) => (startsBlock(line, lines[at - 1] ?? kept[page - 1]?.at(-1)) ? '\n' : '') + line.text,
        )
        .join('\n'),
    )
    .join('\n\f');
  const words = new Set(text.toLowerCase().match(/(?<!\p{L})\p{L}+(?:-\p{L}+)?/gu));
  const isCompound = (head: string, tail: string): boolean =>
    words.has(`${head}-${tail}`) ||
    (!words.has(head + tail) &&
      [head, tail].every((half) => half.length > SYLLABLE && isInDictionary(half)) &&
      !isInDictionary(head + tail));
  return text.replace(
    /(?<!\p{L})(\p{L}+)[-\u00AD\u2010]\n(\f?)(\p{Ll}+)([.,;:!?)]*)/gu,
    (_, head: string, feed: string, tail: string, stop: string) =>
      `${head}${isCompound(head.toLowerCase(), tail) ? '-' : ''}${tail}${stop}${feed}`,
  );
}

/** In letters. A half that is no longer may be a word by chance. */
const SYLLABLE = 3;

/** After a gap, where the type changes, or at a capital after a line that ends early. The top of a column is none of these. */
function startsBlock(line: PdfLine, before: PdfLine | undefined): boolean {
  if (!before) return false;
  const endsEarly =
    before.width < 0.7 * line.width && !/[,-]$/.test(before.text) && /^\p{Lu}/u.test(line.text);
  return endsEarly || before.y - line.y > 2.5 * line.size || isOtherType(line, before);
}

const isOtherType = (a: PdfLine, b: PdfLine): boolean => Math.abs(a.size - b.size) > 0.15 * a.size;

/** Small print at the foot of a page goes before the paragraph that it would interrupt. */
function withNotesAside(lines: readonly PdfLine[]): readonly PdfLine[] {
  const usual = lines.toSorted((a, b) => a.size - b.size)[lines.length >> 1];
  const end = lines.findLastIndex((line) => line.size >= usual!.size || !isOtherType(line, usual!)) + 1;
  const start = lines.findLastIndex((line, at) => at < end && startsBlock(line, lines[at - 1]));
  if (start < 0 || /[.!?:]$/.test(lines[end - 1]!.text)) return lines;
  return [...lines.slice(0, start), ...lines.slice(end), ...lines.slice(start, end)];
}

/** A running head is the highest or lowest line of several pages, at one height and alike but for its page number. */
function withoutRunningHeads(pages: readonly (readonly PdfLine[])[]): PdfLine[][] {
  const keysOf = ({ text, y }: PdfLine, page: number): string[] => [
    `${Math.round(y)} ${text}`,
    ...Array.from(
      text.matchAll(/\d+/g),
      ({ 0: digits, index }) =>
        `${Math.round(y)} ${text.slice(0, index)}#${Number(digits) - page}${text.slice(index + digits.length)}`,
    ),
  ];
  const edges = pages.map((lines) => {
    const heights = lines.map(({ y }) => y).sort((a, b) => a - b);
    return lines.length < 2 ? [] : lines.filter(({ y }) => y - heights[0]! < 2 || heights.at(-1)! - y < 2);
  });
  const counts = new Map<string, number>();
  for (const [page, lines] of edges.entries())
    for (const key of new Set(lines.flatMap((line) => keysOf(line, page))))
      counts.set(key, (counts.get(key) ?? 0) + 1);
  return pages.map((lines, page) => {
    const heads = new Set(
      edges[page]!.filter((line) => keysOf(line, page).some((key) => counts.get(key)! > 1)),
    );
    return lines.filter((line) => !heads.has(line));
  });
}
