/** A stretch of a PDF's line, from `left` to `right`. `y` grows upwards. */
export interface Run {
  readonly text: string;
  readonly left: number;
  readonly right: number;
  readonly y: number;
  readonly size: number;
}

type Line = readonly Run[];

interface Piece {
  readonly runs: Line;
  readonly side: 'left' | 'right' | 'across';
  /** Whether it fills its column, as a line of prose does and a table's cell does not. */
  readonly isProse: boolean;
}

/** Fewer lines of prose that are out of place may be a caption's or a running head's. */
const FEWEST_LATE = 3;
/** In ems. A line with a wider gap that is not the gutter is a table's row. */
const CELL_GAP = 2;
/** A page with more is a map or a chart. */
const MOST_LINES = 1000;

/**
 * The lines of a page. The order in which they were set handles floats and formulas best, so it stays, unless the
 * page has two columns and the right one's prose comes before the left one's.
 */
export function inReadingOrder(lines: readonly Line[]): readonly Line[] {
  if (lines.length > MOST_LINES) return lines;
  const pieces = piecesOf(lines);
  const across = pieces.filter(({ side }) => side === 'across').map(heightOf);
  // What runs across both columns ends them, and they start again below it.
  const placed = pieces.map((piece) => ({
    ...piece,
    band: across.filter((y) => y >= heightOf(piece)).length,
  }));
  const begun = new Set<number>();
  const late = placed.filter(({ side, isProse, band }) => {
    if (isProse && side === 'right') begun.add(band);
    return isProse && side === 'left' && begun.has(band);
  });
  if (late.length < FEWEST_LATE) return lines;
  const order = ['across', 'left', 'right'];
  return placed
    .sort(
      (a, b) => a.band - b.band || order.indexOf(a.side) - order.indexOf(b.side) || heightOf(b) - heightOf(a),
    )
    .map(({ runs }) => runs);
}

const heightOf = ({ runs }: Piece): number => mainRunOf(runs).y;

/** The longest, which is no superscript. */
export const mainRunOf = (line: Line): Run =>
  line.reduce((a, b) => (b.text.trim().length > a.text.trim().length ? b : a));

const inked = (line: Line): Line => line.filter(({ text }) => text.trim() !== '');

/** The lines cut at the gutter, which lies before the place in the page's middle where most runs start. */
function piecesOf(lines: readonly Line[]): Piece[] {
  const runs = lines.flatMap(inked);
  const left = runs.reduce((least, run) => Math.min(least, run.left), Infinity);
  const width = runs.reduce((most, run) => Math.max(most, run.right), -Infinity) - left;
  const starts = new Map<number, number>();
  for (const run of runs)
    if (Math.abs(run.left - left - width / 2) < width / 8)
      starts.set(Math.round(run.left), (starts.get(Math.round(run.left)) ?? 0) + 1);
  const [margin] = [...starts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return margin === undefined ? [] : lines.flatMap((line) => cutAt(margin - 3, line, width / 2));
}

function cutAt(gutter: number, line: Line, columnWidth: number): Piece[] {
  const sides = [
    line.filter(({ left }) => left < gutter),
    line.filter(({ left }) => left >= gutter),
  ] as const;
  const [before, after] = [inked(sides[0]), inked(sides[1])];
  const isShared = before.length > 0 && after.length > 0;
  const isWhole =
    before.some(({ right }) => right > gutter) ||
    (isShared && Math.abs(after[0]!.left - before.at(-1)!.right) < 0.8 * after[0]!.size) ||
    (isShared && hasCells(before) && hasCells(after));
  if (isWhole) return [{ runs: line, side: 'across', isProse: false }];
  return (['left', 'right'] as const).flatMap((side, at) => {
    const runs = inked(sides[at]!);
    if (runs.length === 0) return [];
    const isProse = runs.at(-1)!.right - runs[0]!.left > 0.75 * columnWidth && !hasCells(runs);
    return { runs: sides[at]!, side, isProse };
  });
}

const hasCells = (runs: Line): boolean =>
  runs.some((run, at) => at > 0 && run.left - runs[at - 1]!.right > CELL_GAP * run.size);
