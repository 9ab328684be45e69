import type { Span } from '../../core/places.js';
import type { Mention, ProseDocument, Sentence } from '../../documents/document.js';
import { lastAtOrBefore } from '../../core/positions.js';
import { recordSections } from './coverage.js';

/** A sentence with what the exact checks need to know of its surroundings. */
export interface Line {
  readonly sentence: Sentence;
  /** Its text with backticks around inline code, whatever the format. */
  readonly marked: string;
  /** The earlier sentences of its paragraph. */
  readonly before: readonly Line[];
  /** The parameter whose `:param name:` field its paragraph stands in. */
  readonly field?: string;
  /** Its outline, innermost first. */
  readonly above: readonly Heading[];
  readonly mentions: readonly Mention[];
  /** Sentences about the past, the future or a made-up case may name what the code does not have. */
  readonly isAboutNow: boolean;
  /** Weaker: it may be in the past tense. */
  readonly isOfThisVersion: boolean;
}

export interface Heading {
  readonly marked: string;
  readonly sentence: Pick<Sentence, 'role'>;
}

const pages = new WeakMap<ProseDocument, Page>();

export class Page {
  private readonly bySentence = new Map<Sentence, Line>();
  private starts: number[] | undefined;
  readonly lines: Line[] = [];
  /** The headings of the sections about other versions. */
  readonly records: ReadonlySet<string>;

  private constructor(readonly document: ProseDocument) {
    this.records = recordSections(document);
  }

  static async of(document: ProseDocument, pause: () => Promise<void>): Promise<Page> {
    const page = pages.get(document) ?? (await new Page(document).readLines(pause));
    pages.set(document, page);
    return page;
  }

  private async readLines(pause: () => Promise<void>): Promise<this> {
    const mentions = this.document.mentions.toSorted((a, b) => a.span.start - b.span.start);
    const starts = mentions.map(({ span }) => span.start);
    const latest = new Map<string, Line>();
    for (const sentence of this.document.sentences) {
      await pause();
      const { start, end } = sentence.span;
      const within = mentions
        .slice(lastAtOrBefore(starts, start - 1), lastAtOrBefore(starts, end) + 1)
        .filter(({ span }) => span.end > start && span.start < end);
      const previous = this.lines.at(-1);
      const marked = mark(sentence.text, within);
      const told = marked.replace(/`[^`]*`/g, '`').replace(/(\bdefault.{0,300}?), but .*/, '$1');
      const isOfThisVersion =
        !sentence.ignored &&
        !OTHER_VERSIONS.test(told) &&
        ![...sentence.outline, sentence.text].some((title) => this.records.has(title));
      const line: Line = {
        sentence,
        marked,
        before:
          previous?.sentence.block === sentence.block ? [...previous.before.slice(0, 12), previous] : [],
        field:
          previous?.sentence.block === sentence.block
            ? previous.field
            : FIELD.exec(this.document.text.slice(Math.max(0, start - 80), start))?.[1],
        above: sentence.outline
          .map((text): Heading => latest.get(text) ?? { marked: text, sentence: { role: 'heading' } })
          .reverse(),
        mentions: within,
        isAboutNow: isOfThisVersion && !PAST.test(told),
        isOfThisVersion,
      };
      this.lines.push(line);
      this.bySentence.set(sentence, line);
      latest.set(sentence.text, line);
    }
    return this;
  }

  /** For what is no sentence, such as a code block, the sentence before it decides; for a directive, the one after it. */
  isAboutNowAt(offset: number, isOpening = false): boolean {
    return this.lines[this.indexAt(offset) + Number(isOpening)]?.isOfThisVersion ?? true;
  }

  /** A link's target or a code block goes with the sentence before it. */
  isIgnoredAt(offset: number): boolean {
    return this.lines[this.indexAt(offset)]?.sentence.ignored ?? false;
  }

  private indexAt(offset: number): number {
    return lastAtOrBefore((this.starts ??= this.lines.map(({ sentence }) => sentence.span.start)), offset);
  }

  lineOf(sentence: Sentence): Line | undefined {
    return this.bySentence.get(sentence);
  }

  /** Where a stretch of `line.marked` stands in the document; null where markup makes that uncertain. */
  locate({ sentence, marked, mentions }: Line, { start, end }: Span): Span | null {
    const wanted = marked.slice(start, end);
    const inProse = occurrences(marked, wanted);
    const inSource = occurrences(this.document.text.slice(sentence.span.start, sentence.span.end), wanted)
      .map((offset) => sentence.span.start + offset)
      .filter(
        (at) => !mentions.some(({ kind, span }) => kind === 'link' && span.start <= at && at < span.end),
      );
    const at = inProse.length === inSource.length ? inSource[inProse.indexOf(start)] : undefined;
    return at === undefined ? null : { start: at, end: at + wanted.length };
  }
}

const FIELD = /:(?:param|arg|keyword) (?:[^:\n]* )?(\w+):\s*$/;

/** Words that tell of another version. */
const OTHER_VERSIONS =
  /\b(?:used to (?:be|default|have)|formerly|originally|no longer|(?:been|now|was|were) (?:removed|replaced)|renamed|deprecat(?:ed|ion of)|changed (?:from|in)|prior to|(?:before|until) (?:v\d|version|\d+\.\d)|(?:older|earlier|previous|future|next major) (?:versions?|releases?)|legacy)|^(?:previously|before|old)\b/i;
/** These may tell of an earlier moment only, so they do not hold for the example that follows. */
const PAST = /\b(?:was|were|previous(?:ly)?)\b/i;

function mark(text: string, mentions: readonly Mention[]): string {
  let [marked, from] = ['', 0];
  for (const mention of mentions.filter(({ kind }) => kind === 'code')) {
    const code = mention.text.replace(/\s+/g, ' ').trim();
    const [offset] = occurrences(text.slice(from, from + code.length + 2000), code, 1);
    if (offset === undefined) continue;
    marked += `${text.slice(from, from + offset)}\`${code}\``;
    from += offset + code.length;
  }
  return marked + text.slice(from);
}

/** Not inside a longer word or number, though a unit may follow a number. */
function occurrences(text: string, wanted: string, most = Infinity): number[] {
  const found: number[] = [];
  const continues = /\d$/.test(wanted) ? /^(?:\d|[.,]\d)/ : /\w$/.test(wanted) ? /^[A-Za-z\d]/ : null;
  for (
    let at = text.indexOf(wanted);
    at >= 0 && wanted !== '' && found.length < most;
    at = text.indexOf(wanted, at + wanted.length)
  ) {
    const isInside = /^\w/.test(wanted) && /[A-Za-z\d]$|\d[.,]$/.test(text.slice(Math.max(0, at - 2), at));
    if (!isInside && !continues?.test(text.slice(at + wanted.length, at + wanted.length + 2))) found.push(at);
  }
  return found;
}
