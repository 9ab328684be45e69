import type { Span } from '../../core/places.js';
import type { Sentence } from '../document.js';
import { refuseDeepNesting } from '../limits.js';

/** A heading, lead or cell that others stand under, and the sentences that it is made of. */
export interface Entry {
  readonly text: string;
  readonly spans: readonly Span[];
}

export interface Place {
  readonly role: Sentence['role'];
  readonly outline: readonly Entry[];
  readonly column?: Entry;
}

/** An entry is repeated for each sentence under it. */
const LONGEST_ENTRY = 300;

interface Table {
  readonly columns: Entry[];
  isHeader: boolean;
  cell: number;
  firstCell?: Entry;
}

/** Follows the headings, list items and tables that the block being read stands under. */
export class Outline {
  private readonly headings: { level: number; entry: Entry }[] = [];
  /** The lead of each open list item; undefined until its first block ends. */
  private readonly leads: (Entry | undefined)[] = [];
  private readonly tables: Table[] = [];
  private headingLevel: number | undefined;

  startHeading(level: number): void {
    this.headingLevel = level;
    while ((this.headings.at(-1)?.level ?? -Infinity) >= level) this.headings.pop();
  }

  endHeading(): void {
    this.headingLevel = undefined;
  }

  openItem(lead?: Entry): void {
    refuseDeepNesting(this.leads.push(lead));
  }

  closeItem(): void {
    this.leads.pop();
  }

  openTable(): void {
    refuseDeepNesting(this.tables.push({ columns: [], isHeader: false, cell: -1 }));
  }

  closeTable(): void {
    this.tables.pop();
  }

  startRow(isHeader: boolean): void {
    const table = this.tables.at(-1);
    if (table) Object.assign(table, { isHeader, cell: -1, firstCell: undefined });
  }

  startCell(): void {
    const table = this.tables.at(-1);
    if (table) table.cell++;
  }

  /** Where the block being read stands. */
  place(): Place {
    const table = this.tables.at(-1);
    const outline = [...this.headings.map(({ entry }) => entry), ...this.leads, table?.firstCell].filter(
      (entry) => entry !== undefined,
    );
    if (this.headingLevel !== undefined || table?.isHeader) return { role: 'heading', outline };
    if (!table || table.cell < 0) return { role: 'body', outline };
    const column = table.columns[table.cell];
    return column === undefined ? { role: 'cell', outline } : { role: 'cell', outline, column };
  }

  /** Takes note of a finished block, which later ones may stand under. */
  record(sentences: readonly Pick<Sentence, 'text' | 'span'>[]): void {
    const table = this.tables.at(-1);
    const entryOf = (parts: typeof sentences): Entry => ({
      text: parts
        .map(({ text }) => text)
        .join(' ')
        .slice(0, LONGEST_ENTRY),
      spans: parts.map(({ span }) => span),
    });
    if (sentences.length === 0) return;
    const lead = entryOf(sentences.slice(0, 1));
    if (this.headingLevel !== undefined) {
      this.startHeading(this.headingLevel);
      this.headings.push({ level: this.headingLevel, entry: entryOf(sentences.slice(0, LONGEST_ENTRY)) });
    } else if (table?.isHeader) table.columns[table.cell] = lead;
    else if (table?.cell === 0) table.firstCell ??= lead;
    else if (!table && this.leads.length > 0) this.leads[this.leads.length - 1] ??= lead;
  }

  /** Forgets what a text inside another, such as one comment of many, leaves open. */
  reset(): void {
    this.headings.length = this.leads.length = this.tables.length = 0;
    this.headingLevel = undefined;
  }
}
