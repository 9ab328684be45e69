import { isTag, type Element } from 'domhandler';
import { classesOf, isAside, visibleText } from './visible-text.js';

export interface Row {
  readonly text: string;
  /** Words that stand in the page as they are, for a link to find. */
  readonly quote: string;
}

interface Cell {
  readonly text: string;
  readonly isHeader: boolean;
}

const MOST_COLUMNS = 50;

/** Each row as one line that names its columns. An infobox's row is its label and value. */
export function rowsOf(table: Element): Row[] {
  const isInfobox = classesOf(table).includes('infobox');
  const rows: Row[] = [];
  let group = visibleText(childrenNamed(table, 'caption'));
  let headers: Cell[][] = [];
  let isAfterHeader = false;
  for (const slots of gridOf(table)) {
    const cells = [...new Set(slots)].filter(({ text }) => text);
    if (cells.length === 0) continue;
    const isHeader = cells.every((cell) => cell.isHeader);
    if (isHeader && new Set(slots).size === 1 && (isInfobox || slots.length > 1)) group = cells[0]!.text;
    else if (isHeader && !isInfobox) headers = isAfterHeader ? [...headers.slice(-2), slots] : [slots];
    else {
      const named = cells.map((cell) => {
        const names = new Set(headers.map((header) => header[slots.indexOf(cell)]?.text));
        return [[...names].filter(Boolean).join(' '), cell.text].filter(Boolean).join(': ');
      });
      const isLabelled = headers.length === 0 && cells[0]!.isHeader && cells.length > 1;
      const text = isLabelled ? `${named[0]}: ${named.slice(1).join('; ')}` : named.join('; ');
      rows.push({ text: group ? `${group}: ${text}` : text, quote: cells[0]!.text });
    }
    isAfterHeader = isHeader;
  }
  return rows;
}

/** A cell that spans rows or columns stands in each of them. */
function gridOf(table: Element): Cell[][] {
  const rows = [table, ...childrenNamed(table, 'thead', 'tbody', 'tfoot')].flatMap((part) =>
    childrenNamed(part, 'tr'),
  );
  const carried: { cell: Cell; lastRow: number }[] = [];
  return rows.map((row, at) => {
    const slots: Cell[] = [];
    const takeCarried = (): void => {
      while ((carried[slots.length]?.lastRow ?? -1) >= at) slots.push(carried[slots.length]!.cell);
    };
    for (const element of row.children.filter(isTag)) {
      const cell = { text: visibleText([element]), isHeader: element.name === 'th' };
      const span = (name: string): number => Math.max(1, parseInt(element.attribs[name] ?? '') || 1);
      takeCarried();
      for (let left = span('colspan'); left > 0 && slots.length < MOST_COLUMNS; left--)
        carried[slots.push(cell) - 1] = { cell, lastRow: at + span('rowspan') - 1 };
    }
    takeCarried();
    return slots;
  });
}

function childrenNamed({ children }: Element, ...names: string[]): Element[] {
  return children.filter(isTag).filter((child) => names.includes(child.name) && !isAside(child));
}
