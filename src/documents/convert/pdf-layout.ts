/** A line of a PDF page. `y` grows upwards. */
export interface PdfLine {
  readonly text: string;
  readonly y: number;
  readonly size: number;
}

/**
 * Pages as plain text, with a form feed before each but the first. Lines keep the order in which they were set,
 * which is column by column. Running heads and page numbers go, so that a sentence carries on over the page.
 */
export function layOut(pages: readonly (readonly PdfLine[])[]): string {
  const text = withoutRunningHeads(pages)
    .map((lines) =>
      lines.map((line, at) => (startsBlock(line, lines[at - 1]) ? '\n' : '') + line.text).join('\n'),
    )
    .join('\n\f');
  const compounds = new Set(text.toLowerCase().match(/(?<!\p{L})\p{L}+(?:-\p{L}+)/gu));
  return text.replace(
    /(?<!\p{L})(\p{L}+)[-\u00AD\u2010]\n(\f?)(\p{Ll}+)/gu,
    (_, head: string, feed: string, tail: string) =>
      `${head}${compounds.has(`${head}-${tail}`.toLowerCase()) ? '-' : ''}${tail}${feed}`,
  );
}

/** After a gap, or where the type changes, as around a heading. The top of the next column is neither. */
function startsBlock(line: PdfLine, before: PdfLine | undefined): boolean {
  return (
    !!before && (before.y - line.y > 2.5 * line.size || Math.abs(before.size - line.size) > 0.15 * line.size)
  );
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
