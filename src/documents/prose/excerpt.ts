import type { Span } from '../../core/places.js';
import { lastAtOrBefore } from '../../core/positions.js';

/** Text put together from pieces of a source, which knows where in the source each character came from. */
export class Excerpt {
  text = '';
  private readonly offsets: number[] = [];
  private readonly starts: number[] = [];
  /** Where a replaced piece ends in the source; -1 for a piece that was copied. */
  private readonly ends: number[] = [];

  /** `span` of `source`, with each match of the global `pattern` replaced. */
  static replacing(
    source: string,
    pattern: RegExp,
    replacement: (match: string) => string,
    span: Span = { start: 0, end: source.length },
  ): Excerpt {
    return new Excerpt().copyReplacing(source, pattern, replacement, span);
  }

  copy(source: string, start: number, end: number): void {
    this.add(source.slice(start, end), start, -1);
  }

  copyReplacing(source: string, pattern: RegExp, replacement: (match: string) => string, span: Span): this {
    let at = span.start;
    for (const match of source.slice(span.start, span.end).matchAll(pattern)) {
      const start = span.start + match.index;
      this.copy(source, at, start);
      at = start + match[0].length;
      this.replace(start, at, replacement(match[0]));
    }
    this.copy(source, at, span.end);
    return this;
  }

  /** Appends `text`, which as a whole stands for the source from `start` to `end`. */
  replace(start: number, end: number, text: string): void {
    this.add(text, start, end);
  }

  toSource({ start, end }: Span): Span {
    if (this.offsets.length === 0) return { start: 0, end: 0 };
    const from = this.sourceOf(Math.min(start, this.text.length - 1));
    return { start: from.start, end: end > start ? this.sourceOf(end - 1).end : from.start };
  }

  /** Cuts `span` where one piece meets the next. */
  *pieces({ start, end }: Span): Generator<Span> {
    for (let piece = lastAtOrBefore(this.offsets, start); start < end; piece++) {
      const next = Math.min(this.offsets[piece + 1] ?? end, end);
      yield { start, end: next };
      start = next;
    }
  }

  private sourceOf(offset: number): Span {
    const piece = lastAtOrBefore(this.offsets, offset);
    const [start, end] = [this.starts[piece]!, this.ends[piece]!];
    if (end >= 0) return { start, end };
    const copied = start + offset - this.offsets[piece]!;
    return { start: copied, end: copied + 1 };
  }

  private add(text: string, start: number, end: number): void {
    if (text === '') return;
    this.offsets.push(this.text.length);
    this.starts.push(start);
    this.ends.push(end);
    this.text += text;
  }
}
