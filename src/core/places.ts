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
  readonly path: string;
  readonly range: Range;
}
