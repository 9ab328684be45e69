/** UTF-16 offsets into a text, end excluded. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Lines and characters count from 0 in UTF-16, ends excluded, as in VS Code. */
export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export interface Position {
  readonly line: number;
  readonly character: number;
}

/** Where a quotation stands. For a PDF, the line is the page. */
export interface Source {
  /** A file, or the address of a page on the web. */
  readonly path: string;
  readonly range: Range;
  /** Set for a page on the web, and for an article in a ZIM file. */
  readonly page?: Page;
}

export interface Page {
  /** With its section and revision, where it has them. */
  readonly title: string;
  /** Opens it on the web, at the quotation. */
  readonly url?: string;
  /** Who publishes it, and under what licence. */
  readonly credit?: string;
  /** The article's path in the ZIM file. The line of the range counts its passages. */
  readonly entry?: string;
}
