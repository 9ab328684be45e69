import type { Span } from '../../core/places.js';

export interface Line extends Span {
  /** Without indentation and trailing white space; `start` and `end` are those of this text. */
  readonly text: string;
  /** In columns, with a tab stop every eight. */
  readonly indent: number;
}

export function splitLines(source: string): Line[] {
  let offset = 0;
  return source.split('\n').map((raw) => {
    const text = raw.trim();
    const margin = text === '' ? 0 : raw.length - raw.trimStart().length;
    let indent = 0;
    for (let at = 0; at < margin; at++) indent += raw[at] === '\t' ? 8 - (indent % 8) : 1;
    const start = offset + margin;
    offset += raw.length + 1;
    return { text, indent, start, end: start + text.length };
  });
}

/** What is left of `line` after its first `length` characters and the white space that follows them. */
export function restOfLine(line: Line, length: number): Line {
  const text = line.text.slice(length).trimStart();
  const skipped = line.text.length - text.length;
  return { text, indent: line.indent + skipped, start: line.start + skipped, end: line.end };
}

/** The index of the first line from `from` on that passes `test`, or else the number of lines. */
export function findLine(lines: readonly Line[], from: number, test: (line: Line) => boolean): number {
  while (from < lines.length && !test(lines[from]!)) from++;
  return from;
}
