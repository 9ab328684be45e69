import { createPause } from '../../core/pace.js';
import type { Span } from '../../core/places.js';
import { Positions } from '../../core/positions.js';
import type { ProseDocument, Sentence } from '../../documents/document.js';
import { keyOf, squeeze, Units, type Copy } from './units.js';

/** A stretch of text, named by the whole sentences around it, or outside prose by its whole lines. Plain JSON. */
export interface Tie {
  readonly unit: 'sentence' | 'line';
  readonly keys: readonly string[];
  /** Every place that had the first key, and which of them is meant. */
  readonly copies: readonly Copy[];
  readonly copy: number;
  /** How much of the first unit comes before it, and of the last after it. A run of spaces counts as one. */
  readonly head: number;
  readonly tail: number;
}

export interface Found {
  readonly span: Span;
  /** The first that it touches. */
  readonly sentence?: Sentence;
}

/** A footnote stands inside its sentence, so that a few later sentences may start before an earlier one ends. */
const MOST_NESTED = 8;

/** One state of a file's text. A tie made in one version is found in any other that has the same words. */
export class Version {
  readonly positions: Positions;
  private readonly units = { sentence: new Units(), line: new Units() };

  private constructor(
    /** As the editor has it. The document's own text has its secrets masked. */
    readonly text: string,
    readonly document: ProseDocument,
    readonly languageId: string | undefined,
  ) {
    this.positions = new Positions(text);
  }

  static async of(text: string, document: ProseDocument, languageId?: string): Promise<Version> {
    const version = new Version(text, document, languageId);
    const pause = createPause();
    for (const { span, citations = [] } of document.sentences) {
      await pause();
      // A footnote or a link's definition stands elsewhere, and may change by itself.
      const content = [version.quote(span), ...citations.map(({ target }) => target)];
      version.units.sentence.add(span, keyOf(content.join(' ')));
    }
    for (const { 0: line, index } of text.matchAll(/\S(?:[^\r\n]*\S)?/g)) {
      await pause();
      version.units.line.add({ start: index, end: index + line.length }, keyOf(line));
    }
    return version;
  }

  get path(): string {
    return this.document.path;
  }

  quote({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** Undefined only in a blank text. */
  tie(span: Span): Tie | undefined {
    const sentences = this.sentencesAround(span);
    const unit = sentences ? 'sentence' : 'line';
    const units = this.units[unit];
    const [first, last] = sentences ?? [
      units.indexAt(this.pastSpaces(span)),
      units.indexAt(Math.max(this.pastSpaces(span), span.end - 1)),
    ];
    const keys = units.keys.slice(first, last + 1);
    if (keys[0] === undefined) return undefined;
    const copies = units.copiesOf(keys[0]);
    const widthOf = (start: number, end: number): number => squeeze(this.quote({ start, end })).length;
    return {
      unit,
      keys,
      copies,
      copy: units.copyNumberOf(first),
      head: widthOf(units.spans[first]!.start, span.start),
      tail: widthOf(span.end, units.spans[last]!.end),
    };
  }

  /** Undefined where any of its sentences or lines has changed. */
  find({ unit, keys, copies, copy, head, tail }: Tie): Found | undefined {
    const units = this.units[unit];
    const first = copies[copy] && units.follow(keys[0]!, copies, copies[copy]);
    if (first === undefined || keys.some((key, at) => units.keys[first + at] !== key)) return undefined;
    const [opening, closing] = [units.spans[first]!, units.spans[first + keys.length - 1]!];
    const start = opening.start + (head && this.piecesOf(opening).slice(0, head).join('').length);
    const end = closing.end - (tail && this.piecesOf(closing).slice(-tail).join('').length);
    const sentence = unit === 'sentence' ? this.document.sentences[first] : undefined;
    return { span: { start, end: Math.max(start, end) }, sentence };
  }

  /** What stands in the place of a tie that is not found. */
  successorOf({ unit, copies, copy }: Tie): Span | undefined {
    return copies[copy] && this.units[unit].spans[this.units[unit].successorOf(copies[copy])];
  }

  /** The sentences that start at most so many before or after an offset. */
  sentencesNear(offset: number, reach: number): readonly Sentence[] {
    const index = this.units.sentence.indexAt(offset);
    return this.document.sentences.slice(Math.max(0, index - reach), index + reach + 1);
  }

  /** The first and the last, where the span both starts and ends in one. */
  private sentencesAround({ start, end }: Span): [number, number] | undefined {
    const { sentence: units } = this.units;
    const innermost = (from: number, to: number): number | undefined => {
      const nearest = units.indexAt(from);
      for (let index = nearest; index >= 0 && index >= nearest - MOST_NESTED; index--) {
        const span = units.spans[index];
        if (span && span.start <= from && to <= span.end) return index;
      }
      return undefined;
    };
    const whole = innermost(start, end);
    const [first, last] = [whole ?? innermost(start, start + 1), whole ?? innermost(end - 1, end)];
    return first !== undefined && last !== undefined && first <= last ? [first, last] : undefined;
  }

  private pastSpaces(span: Span): number {
    return span.start + Math.max(0, this.quote(span).search(/\S/));
  }

  private piecesOf(span: Span): string[] {
    return this.quote(span).match(/\s+|\S/g) ?? [];
  }
}
