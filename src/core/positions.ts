import type { Position, Range, Span } from './places.js';

/** Converts between offsets and positions. Build one per text: each question then takes a binary search. */
export class Positions {
  private readonly lineStarts = [0];

  constructor(private readonly text: string) {
    for (const end of text.matchAll(/\r\n?|\n/g)) this.lineStarts.push(end.index + end[0].length);
  }

  positionAt(offset: number): Position {
    const line = lastAtOrBefore(this.lineStarts, offset);
    return { line, character: offset - this.lineSpan(line).start };
  }

  rangeOf(span: Span): Range {
    return { start: this.positionAt(span.start), end: this.positionAt(span.end) };
  }

  /** A position past the end of its line means that end, as in VS Code. */
  offsetAt({ line, character }: Position): number {
    const { start, end } = this.lineSpan(line);
    return Math.min(start + character, end);
  }

  spanOf(range: Range): Span {
    return { start: this.offsetAt(range.start), end: this.offsetAt(range.end) };
  }

  /** Without its line break. */
  lineSpan(line: number): Span {
    const start = this.lineStarts[line] ?? this.text.length;
    const next = this.lineStarts[line + 1];
    if (next === undefined) return { start, end: this.text.length };
    return { start, end: next - (next - start > 1 && this.text.startsWith('\r\n', next - 2) ? 2 : 1) };
  }
}

/** The index of the last of the ascending `values` that is not above `limit`, or else 0. */
export function lastAtOrBefore(values: readonly number[], limit: number): number {
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (values[middle]! <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
