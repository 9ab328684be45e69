import type { Span } from '../../core/places.js';
import { MASK, type Mention, type ProseDocument, type Sentence } from '../document.js';
import type { Language } from '../languages.js';
import { refuseDeepNesting } from '../limits.js';
import { Positions } from '../../core/positions.js';
import { Block, GAP, OMISSION, type BlockSentence } from './block.js';
import { Definitions, type Mark } from './citations.js';
import { Excerpt } from './excerpt.js';
import { findIgnored } from './ignore-comments.js';
import { Outline, type Entry, type Place } from './outline.js';

/** A format reads `prose.source` and tells `prose` what each span of it is. */
export type Format = (prose: Prose) => void | Promise<void>;

const MOST_NOTICES = 20;
/** Formats see no byte order mark, no no-break space, and no line break but "\n". */
const IRREGULAR = /^\uFEFF|\r\n?|\u00A0/g;
const REGULAR: Record<string, string> = { '\r': '\n', '\u00A0': ' ' };

/** Collects what a format says about its source, and makes the sentences. Offsets refer to `source`. */
export class Prose {
  private readonly outline = new Outline();
  private readonly excerpts: Excerpt[] = [];
  private readonly sentences: (BlockSentence & Place & { readonly block: number; readonly aside?: true })[] =
    [];
  private readonly mentions: Mention[] = [];
  private readonly notices: { at: number; message: string }[] = [];
  private readonly definitions = new Definitions();
  /** The marks of each definition that is being read, innermost last. */
  private readonly defining: Mark[][] = [];
  private block = new Block();
  private blocks = 0;
  private asides = 0;

  constructor(
    private readonly file: string,
    private readonly selection?: Span,
  ) {
    this.excerpts.push(Excerpt.replacing(file, IRREGULAR, (match) => REGULAR[match[0]!] ?? ''));
  }

  get source(): string {
    return this.excerpts.at(-1)!.text;
  }

  /** Runs `read` with an excerpt of the present source as the source. */
  within(excerpt: Excerpt, read: (prose: Prose) => void): void {
    refuseDeepNesting(this.excerpts.push(excerpt));
    read(this);
    this.excerpts.pop();
  }

  text(start: number, end: number): void {
    if (end > start) this.addText(this.source.slice(start, end), { start, end }, this.excerpts.length);
  }

  /** For an entity, an escape or a macro that reads as `text`. */
  replace(start: number, end: number, text: string): void {
    this.block.replace(this.toFile(start, end), text);
  }

  /** For what the sentence needs but is no prose, such as a formula or a variable. */
  gap(start: number, end: number): void {
    this.replace(start, end, GAP);
  }

  /** For what the sentence does without, such as a citation. */
  omit(start: number, end: number): void {
    this.replace(start, end, OMISSION);
  }

  /** For a formula or a cross-reference that reads as `text`. */
  symbol(start: number, end: number, text: string): void {
    this.block.mark('symbol');
    this.replace(start, end, text);
  }

  /** The sentence cites these entries of a bibliography. */
  cite(start: number, end: number, keys: readonly string[]): void {
    for (const target of keys.map((key) => key.trim()).filter(Boolean))
      this.mark({ kind: 'key', target, span: this.toFile(start, end) });
  }

  /** The sentence has the footnote, or the named link, that `define` gives this label. */
  refer(start: number, end: number, kind: 'note' | 'link', label: string): void {
    this.mark({ kind, target: label, span: this.toFile(start, end), byLabel: true });
  }

  /** Starts a footnote or a named link, and returns what ends it. */
  define(label: string): () => void {
    this.endBlock();
    this.defining.push([]);
    return () => {
      this.endBlock();
      this.definitions.add(label, this.defining.pop() ?? []);
    };
  }

  code(start: number, end: number, content: string): void {
    const text = content.replace(/\s+/g, ' ').trim();
    if (text === '') return;
    this.block.replace(this.toFile(start, end), text, true);
    this.mention('code', start, end, text);
  }

  codeBlock(start: number, end: number, text = this.source.slice(start, end)): void {
    this.endBlock();
    this.mention('code-block', start, end, text);
  }

  link(start: number, end: number, target = this.source.slice(start, end)): void {
    this.mention('link', start, end, target);
    this.mark({ kind: 'link', target, span: this.toFile(start, end) });
  }

  /** For a picture or a file that is drawn in, which the sentence does not cite. */
  embed(start: number, end: number, target = this.source.slice(start, end)): void {
    this.mention('link', start, end, target);
  }

  notice(at: number, message: string): void {
    this.notices.push({ at: this.toFile(at, at).start, message });
  }

  endBlock(): void {
    const sentences = this.block.excerpt.text === '' ? [] : this.block.sentences(this.selection);
    this.block = new Block();
    if (sentences.length === 0) return;
    const place = {
      ...this.outline.place(),
      block: this.blocks++,
      ...(this.defining.length > 0 && { aside: true as const }),
    };
    if (this.asides > 0) place.role = 'body';
    else this.outline.record(sentences);
    for (const sentence of sentences) this.sentences.push({ ...sentence, ...place });
  }

  /** Ends the block, and gives the outline to say what the next one is. */
  structure(): Outline {
    this.endBlock();
    return this.outline;
  }

  /** Opens an item under a name that is no sentence, such as a function's signature. */
  openNamedItem(start: number, end: number): void {
    this.structure().openItem({ text: this.source.slice(start, end), spans: [this.toFile(start, end)] });
  }

  heading(level: number, read: () => void): void {
    this.structure().startHeading(level);
    read();
    this.structure().endHeading();
  }

  /** Reads a footnote as a block of its own, and then carries on with the sentence that it interrupts. */
  aside(read: () => void): void {
    const interrupted = this.block;
    this.block = new Block();
    refuseDeepNesting(++this.asides);
    this.defining.push([]);
    read();
    this.endBlock();
    this.asides--;
    this.block = interrupted;
    for (const mark of this.defining.pop() ?? [])
      this.mark(mark.kind === 'link' ? { ...mark, kind: 'note' } : mark);
  }

  /** A lone mask is the author's own, unless `hasSecrets`. A row of them may be from an earlier masking. */
  finish(path: string, language: Language, hasSecrets: boolean): ProseDocument {
    const secret = hasSecrets ? MASK : MASK + MASK;
    this.endBlock();
    const byStart = (a: { span: Span }, b: { span: Span }): number => a.span.start - b.span.start;
    const mentions = this.mentions.sort(byStart);
    const isIgnored = findIgnored(this.file, language, this.sentences.sort(byStart), mentions);
    // An entry keeps its place, or what stands under it would seem to be about the one above.
    const show = ({ text, spans }: Entry): string => (spans.some(isIgnored) ? '…' : text);
    const sentences = this.sentences.flatMap(
      ({ outline, column, marks = [], ...sentence }): Sentence | [] => {
        const ignored = isIgnored(sentence.span);
        if (sentence.text.includes(secret)) {
          const message = 'This sentence seems to hold a secret, so it was left out.';
          if (!ignored) this.notices.push({ at: sentence.span.start, message });
          return [];
        }
        const citations = this.definitions.resolve(marks);
        return {
          ...sentence,
          ...(citations.length > 0 && { citations }),
          outline: outline.map(show),
          ...(column && { column: show(column) }),
          ...(ignored && { ignored }),
        };
      },
    );
    return {
      path,
      text: this.file,
      sentences,
      mentions: mentions.filter(({ kind, text }) => kind === 'code-block' || !text.includes(MASK)),
      notices: this.describeNotices(),
    };
  }

  private describeNotices(): string[] {
    if (this.notices.length === 0) return [];
    const positions = new Positions(this.file);
    const shown = this.notices
      .sort((a, b) => a.at - b.at)
      .slice(0, MOST_NOTICES)
      .map(({ at, message }) => `Line ${positions.positionAt(at).line + 1}: ${message}`);
    const more = this.notices.length - shown.length;
    return more > 0 ? [...shown, `There are ${more} more notices.`] : shown;
  }

  /** Follows `text` out through the excerpts piece by piece, so that each character keeps its own place. */
  private addText(text: string, span: Span, depth: number): void {
    const excerpt = this.excerpts[depth - 1];
    if (!excerpt) {
      if (this.file.slice(span.start, span.end) === text) this.block.copy(this.file, span);
      else this.block.replace(span, text);
      return;
    }
    if (text.length !== span.end - span.start) {
      this.addText(text, excerpt.toSource(span), depth - 1);
      return;
    }
    for (const piece of excerpt.pieces(span)) {
      const part = text.slice(piece.start - span.start, piece.end - span.start);
      this.addText(part, excerpt.toSource(piece), depth - 1);
    }
  }

  /** What a footnote cites is cited by the sentence that has the footnote. */
  private mark(mark: Mark): void {
    if (mark.target === '' || mark.target.includes(MASK)) return;
    const note = this.defining.at(-1);
    if (note) note.push(mark);
    else this.block.mark(mark);
  }

  private mention(kind: Mention['kind'], start: number, end: number, text: string): void {
    if (text !== '') this.mentions.push({ kind, text, span: this.toFile(start, end) });
  }

  private toFile(start: number, end: number): Span {
    return this.excerpts.reduceRight((span, excerpt) => excerpt.toSource(span), { start, end });
  }
}
