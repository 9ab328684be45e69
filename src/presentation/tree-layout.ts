import { withoutControls } from './plain-text.js';
import type { TreeRow } from './tree-rows.js';
import { wrapText, type MeasureText } from './wrap-text.js';

export interface TreeLayout {
  readonly width: number;
  readonly height: number;
  readonly cards: ReadonlyMap<string, Card>;
}

export interface Card {
  readonly row: TreeRow;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly lines: readonly string[];
}

/** The sizes of a card, in pixels. */
export const CARD = { padding: 10, header: 26, line: 17, font: 12.5, foot: 8 } as const;

const MARGIN = 14;
const TRUNK = 22;
const COLUMN_GAP = 48;
/** How far the panel's collapse button juts out of a card. */
const TWISTY = 10;
const ROW_GAP = 8;
const BRANCH_GAP = 14;
const COLUMN = { least: 236, most: 380 };
/** Wide enough for the claim's card above it to hold its verdict on one line. */
const LONE_COLUMN = { least: 400, most: 720 };

/**
 * The claim lies across the top, a trunk runs down from it, and each level is a column.
 * Cards are as wide as `room` allows, and links run in the gaps to the right of the columns.
 */
export function layOutTree(rows: readonly TreeRow[], room: number, measure: MeasureText): TreeLayout {
  const columns = Math.max(1, ...rows.map(({ depth }) => depth));
  const share = Math.floor((room - MARGIN - TRUNK) / columns) - COLUMN_GAP;
  const { least, most } = columns === 1 ? LONE_COLUMN : COLUMN;
  const cardWidth = Math.min(Math.max(share, least), most);
  const left = (depth: number): number => MARGIN + TRUNK + (depth - 1) * (cardWidth + COLUMN_GAP);
  const cards = new Map<string, Card>();

  const sized = (row: TreeRow, x: number, y: number, width: number): Card => {
    const lines = wrapText(
      withoutControls(row.node.text),
      (width - 2 * CARD.padding - 4) / CARD.font,
      measure,
    );
    const height = CARD.header + (lines.length + Number(Boolean(row.node.source))) * CARD.line + CARD.foot;
    return { row, x, y, width, height, lines };
  };

  let next = 1;
  /** Places the next row and all under it, and gives the bottom of the branch. */
  const placeBranch = (top: number): number => {
    const row = rows[next++]!;
    const card = sized(row, left(row.depth), top, cardWidth);
    let bottom = top - ROW_GAP;
    while ((rows[next]?.depth ?? 0) > row.depth) bottom = placeBranch(bottom + ROW_GAP);
    // Centred on a few children, but never so far down that a tall branch starts without its parent.
    const drop = Math.min(Math.max((bottom - top - card.height) / 2, 0), 90);
    cards.set(row.node.id, { ...card, y: top + Math.round(drop) });
    return Math.max(bottom, top + card.height);
  };

  let bottom = 0;
  if (rows[0]) {
    const claim = sized(rows[0], MARGIN, MARGIN, left(Math.min(columns, 2)) + cardWidth - MARGIN);
    cards.set(claim.row.node.id, claim);
    bottom = claim.y + claim.height + ROW_GAP;
    while (next < rows.length) bottom = placeBranch(bottom + BRANCH_GAP);
  }
  return { width: left(columns + 1), height: bottom + MARGIN, cards };
}

/** The SVG path from a parent to its child. */
export function branchPath(parent: Card, child: Card): string {
  const y = child.y + child.height / 2;
  if (parent.row.depth === 0) {
    return `M${parent.x + 8} ${parent.y + parent.height}V${y - 8}q0 8 8 8H${child.x}`;
  }
  const [x, middle] = [parent.x + parent.width, parent.y + parent.height / 2];
  return `M${x} ${middle}h${TWISTY}${curve(x + TWISTY, middle, child.x, y)}`;
}

/** The SVG path of a link. It follows the branch between its cards, or else keeps off their middles, where branches are. */
export function linkPath(from: Card, to: Card): string {
  const [upper, lower] = from.row.depth < to.row.depth ? [from, to] : [to, from];
  if (upper.row.depth > 0 && lower.row.parent === upper.row.node.id) {
    const end = (card: Card): [number, number] => [
      card === lower ? card.x : card.x + card.width + TWISTY,
      card.y + card.height / 2,
    ];
    return curve(...end(from), ...end(to));
  }

  const port = (card: Card, other: Card): number =>
    card.y + card.height / 2 + (other.y > card.y ? 1 : -1) * Math.min(card.height / 3, 16);
  const [fromY, toY] = [port(from, to), port(to, from)];
  const [fromRight, toRight] = [from.x + from.width, to.x + to.width];

  // The claim covers the first gap, so the first column reaches it from below.
  if (upper.row.depth === 0 && lower.x + lower.width < upper.x + upper.width) {
    const [x, y] = [lower.x + lower.width, port(lower, upper)];
    const lane = x + Math.min(COLUMN_GAP - 8, 14 + (y - upper.y) / 32);
    const points = [`${x} ${y}`, `${lane} ${y}`, `${lane} ${y}`, `${lane} ${upper.y + upper.height}`];
    if (upper === from) points.reverse();
    return `M${points[0]}C${points.slice(1).join(' ')}`;
  }
  if (fromRight === toRight) {
    const reach = fromRight + Math.min(COLUMN_GAP + 4, 18 + Math.abs(toY - fromY) / 16);
    return `M${fromRight} ${fromY}C${reach} ${fromY} ${reach} ${toY} ${toRight} ${toY}`;
  }
  return fromRight < toRight ? curve(fromRight, fromY, to.x, toY) : curve(from.x, fromY, toRight, toY);
}

function curve(fromX: number, fromY: number, toX: number, toY: number): string {
  const middle = (fromX + toX) / 2;
  return `M${fromX} ${fromY}C${middle} ${fromY} ${middle} ${toY} ${toX} ${toY}`;
}
