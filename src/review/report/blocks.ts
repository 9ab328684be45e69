// Sentences back to paragraphs, lists and tables. The result is plainer than the draft, and alike for every format.
import type { Positions } from '../../core/positions.js';
import type { Sentence } from '../../documents/document.js';

export interface ProseBlock<Item> {
  readonly kind: 'heading' | 'paragraph' | 'item' | 'row' | 'header';
  readonly start: number;
  /** Of a heading, from 0. */
  readonly depth: number;
  /** One, except in a table's row or header. */
  readonly cells: Item[][];
}

const LIST_MARKER = /^\s*(?:[-*+]|\d+[.)]|\\item|<li>)\s*[*_`[]*$/;
/** No marker and its indent are longer. */
const MARKER_REACH = 40;

/** `items` has one for each sentence. */
export function proseBlocks<Item>(
  sentences: readonly Sentence[],
  items: readonly Item[],
  text: string,
  positions: Positions,
): ProseBlock<Item>[] {
  const headers = headersAmong(sentences);
  const blocks: ProseBlock<Item>[] = [];
  const cells = new Map<number, Item[]>();
  let [columns, lastLine] = [new Set<string | undefined>(), -1];
  for (const [at, sentence] of sentences.entries()) {
    const { block, role, outline, span } = sentence;
    if (cells.get(block)?.push(items[at]!)) continue;
    const cell = [items[at]!];
    cells.set(block, cell);
    const { line, character } = positions.positionAt(span.start);
    const isItem =
      character < MARKER_REACH && LIST_MARKER.test(text.slice(span.start - character, span.start));
    const kinds = { cell: 'row', heading: 'heading', body: isItem ? 'item' : 'paragraph' } as const;
    const kind = headers.has(sentence) ? 'header' : kinds[role];
    const column = kind === 'header' ? sentence.text : sentence.column;
    const isBeside = column === undefined ? line === lastLine : !columns.has(column);
    if ((kind === 'row' || kind === 'header') && blocks.at(-1)?.kind === kind && isBeside) {
      blocks.at(-1)!.cells.push(cell);
    } else {
      blocks.push({ kind, start: span.start, depth: outline.length, cells: [cell] });
      columns = new Set();
    }
    columns.add(column);
    lastLine = line;
  }
  return blocks;
}

/** The headings that name a column of the cells after them. */
function headersAmong(sentences: readonly Sentence[]): Set<Sentence> {
  const headers = new Set<Sentence>();
  const columns = new Set<string | undefined>();
  for (const sentence of sentences.toReversed()) {
    if (sentence.role === 'cell') columns.add(sentence.column);
    else if (sentence.role === 'heading' && columns.delete(sentence.text)) headers.add(sentence);
    else columns.clear();
  }
  return headers;
}
