import type { Span } from '../../core/places.js';
import { splitSentences } from '../../language/sentences.js';
import type { Mark } from './citations.js';
import { Excerpt } from './excerpt.js';
import { BRACKETED_DIRECTIVE } from './ignore-comments.js';

/** Stands for something unreadable that the sentence needs, such as a formula. */
export const GAP = '\uFFFC';
/** Stands for something that the sentence does without, such as a citation. */
export const OMISSION = '\u200B';

export interface BlockSentence {
  readonly text: string;
  readonly span: Span;
  readonly incomplete?: true;
  readonly symbolic?: true;
  readonly marks?: readonly Mark[];
}

/** The prose of one paragraph, heading or cell while it is being collected. */
export class Block {
  readonly excerpt = new Excerpt();
  /** The same length as the excerpt's text, with inline code hidden so that no sentence ends inside it. */
  private masked = '';
  private readonly marks: { readonly at: number; readonly mark: Mark | 'symbol' }[] = [];

  /** It belongs to the sentence that starts here, or else to the one before. */
  mark(mark: Mark | 'symbol'): void {
    this.marks.push({ at: this.masked.length, mark });
  }

  /** Adds text that is the same, character for character, as the file from `start` on. */
  copy(file: string, { start, end }: Span): void {
    this.excerpt.copy(file, start, end);
    this.masked += file.slice(start, end);
  }

  replace({ start, end }: Span, text: string, isCode = false): void {
    this.excerpt.replace(start, end, text);
    this.masked += isCode ? '_'.repeat(text.length) : text;
  }

  /** With `selection`, only what lies inside that part of the file. */
  sentences(selection?: Span): BlockSentence[] {
    const masked = this.masked.replace(BRACKETED_DIRECTIVE, (match) => OMISSION.repeat(match.length));
    const isOutside = (offset: number): boolean => {
      if (BLANK.test(masked[offset]!)) return true;
      if (!selection) return false;
      const { start, end } = this.excerpt.toSource({ start: offset, end: offset + 1 });
      return end <= selection.start || start >= selection.end;
    };
    const found = splitSentences(masked).flatMap(({ start, end }) => {
      const hasGap = masked.slice(start, end).includes(GAP);
      while (start < end && isOutside(start)) start++;
      while (start < end && isOutside(end - 1)) end--;
      const raw = this.excerpt.text.slice(start, end);
      if (!/[\p{L}\p{N}]/u.test(raw)) return [];
      const sentence = { text: tidy(raw), span: this.excerpt.toSource({ start, end }) };
      return { start, sentence: hasGap ? { ...sentence, incomplete: true as const } : sentence };
    });
    let next = 0;
    return found.map(({ sentence }, index) => {
      const from = next;
      while (next < this.marks.length && this.marks[next]!.at < (found[index + 1]?.start ?? Infinity)) next++;
      const own = this.marks.slice(from, next).map(({ mark }) => mark);
      const marks = own.filter((mark) => mark !== 'symbol');
      return {
        ...sentence,
        ...(marks.length < own.length && { symbolic: true }),
        ...(marks.length > 0 && { marks }),
      };
    });
  }
}

const BLANK = /[\s\u200B\uFFFC]/;

function tidy(text: string): string {
  return text
    .replace(BRACKETED_DIRECTIVE, OMISSION)
    .replace(/[\s\u200B\uFFFC]+/g, (run: string, at: number, whole: string) => {
      if (run === ' ') return run;
      const beforePunctuation = /[.,;:!?)]/.test(whole.charAt(at + run.length)) && /\S$/.test(run);
      return beforePunctuation || !/\s/.test(run) ? '' : ' ';
    })
    .replaceAll('\u00AD', '')
    .trim();
}
