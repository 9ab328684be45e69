import { Parser, type Handler } from 'htmlparser2';
import { refuseDeepNesting } from '../limits.js';
import { GAP } from '../prose/block.js';
import { Excerpt } from '../prose/excerpt.js';
import type { Prose } from '../prose/prose.js';
import { frontMatterLength } from './front-matter.js';
import { INLINE_CODE, PHRASING, UNREAD } from './html-elements.js';
import { readSuperscript } from './notation.js';

const TEMPLATE_TAG = /\{\{[^{}]{0,500}\}\}\}?|\{%[^{}]{0,500}%\}|\{#[^{}]{0,500}#\}|<%[^%]{0,500}%>/g;
/** Classes that documentation generators give to formulas, and to marks that are no part of a sentence. */
const MATH_CLASS = /(^|\s)(math|katex|MathJax|mwe-math-element)(\s|$)/;
const MARK_CLASS = /(^|\s)(headerlink|reference-mark|footnote-ref(erence)?|mw-editsection|sr-only)(\s|$)/;
/** How Word, Pandoc, Sphinx and MediaWiki name a footnote. */
const NOTE_LINK = /^#(?:(?:fn|footnote|endnote)[-:]?\d|fn:|cite_note-)/;
const TEX_MATH = /\\\([^]{1,500}?\\\)|\\\[[^]{1,2000}?\\\]|\$\$[^$]{1,2000}\$\$/g;

export function read(prose: Prose): void {
  readHtml(prose, frontMatterLength(prose.source), prose.source.length, true);
}

/** A fragment, such as an HTML block of a Markdown file, may leave open what a later one closes. */
export function readHtml(prose: Prose, start: number, end: number, isWhole = false): void {
  const pattern = new RegExp(`${TEMPLATE_TAG.source}|${TEX_MATH.source}`, 'g');
  const standIn = (match: string): string => {
    if (/<\/?[a-z][^<>]*>/.test(match)) return match;
    return /^(\{[%#]|<%[^=])/.test(match) ? '' : GAP;
  };
  prose.within(Excerpt.replacing(prose.source, pattern, standIn, { start, end }), () => {
    new HtmlReader(prose, isWhole).parser.end(prose.source);
    prose.endBlock();
  });
}

type Close = (isImplied: boolean) => void;

class HtmlReader implements Partial<Handler> {
  readonly parser: Parser = new Parser(this, { recognizeSelfClosing: true });
  private readonly open: (Close | undefined)[] = [];
  /** Set inside an element whose text is gathered instead of read. */
  private gathered: string | undefined;
  private afterBreak = false;

  constructor(
    private readonly prose: Prose,
    private readonly isWhole: boolean,
  ) {}

  onopentag(name: string, attributes: Record<string, string>): void {
    if (name === 'a' && NOTE_LINK.test(attributes.href ?? ''))
      this.prose.refer(this.parser.startIndex, this.parser.endIndex + 1, 'note', attributes.href!);
    refuseDeepNesting(this.open.push(this.gathered === undefined ? this.enter(name, attributes) : undefined));
  }

  onclosetag(_name: string, isImplied: boolean): void {
    this.open.pop()?.(isImplied);
  }

  ontext(text: string): void {
    const { startIndex: start, endIndex } = this.parser;
    if (this.gathered !== undefined) this.gathered += text;
    else if (this.prose.source.slice(start, endIndex + 1) === text) this.prose.text(start, endIndex + 1);
    else this.prose.replace(start, endIndex + 1, text);
    if (text.trim() !== '') this.afterBreak = false;
  }

  oncomment(): void {
    const { startIndex } = this.parser;
    const { source } = this.prose;
    if (source.startsWith('<!--', startIndex) && !source.includes('-->', startIndex)) {
      this.prose.notice(startIndex, 'This comment is never closed, so what follows was not read.');
    }
  }

  private enter(name: string, attributes: Record<string, string>): Close | undefined {
    const { prose } = this;
    const [start, end] = [this.parser.startIndex, this.parser.endIndex + 1];
    const classes = attributes.class ?? '';
    const target = attributes.href ?? attributes.src;
    if (target && (name === 'a' || name === 'img')) {
      const at = start + Math.max(0, prose.source.slice(start, end).indexOf(target));
      prose[name === 'a' ? 'link' : 'embed'](at, Math.min(at + target.length, end), target);
    }
    if (name === 'pre') return this.gather(name, (to, text) => prose.codeBlock(start, to, text));
    if (INLINE_CODE.has(name)) return this.gather(name, (to, text) => prose.code(start, to, text));
    if (name === 'math' || MATH_CLASS.test(classes)) return this.gather(name, (to) => prose.gap(start, to));
    if (UNREAD.has(name) || 'hidden' in attributes || MARK_CLASS.test(classes)) {
      return this.gather(name, (to) => prose.omit(start, to));
    }
    if (name === 'sup') return this.gather(name, (to, text) => readSuperscript(prose, start, to, text));
    if (name === 'br') {
      if (this.afterBreak) prose.endBlock();
      else prose.replace(start, end, ' ');
      this.afterBreak = true;
    }
    if (PHRASING.has(name) || name.includes('-')) return undefined;
    if (!NOTE_LINK.test(`#${attributes.id}`)) return this.enterBlock(name, end);
    const endNote = prose.define(`#${attributes.id}`);
    const close = this.enterBlock(name, end);
    return (isImplied) => (close(isImplied), endNote());
  }

  private enterBlock(name: string, contentStart: number): Close {
    const { prose } = this;
    const outline = prose.structure();
    if (/^(h[1-6]|title)$/.test(name)) {
      outline.startHeading(Number(name[1]) || 1);
      return () => prose.structure().endHeading();
    }
    if (name === 'li') {
      outline.openItem();
      return () => prose.structure().closeItem();
    }
    if (name === 'table') {
      outline.openTable();
      return () => prose.structure().closeTable();
    }
    if (name === 'tr') {
      const ahead = prose.source.slice(contentStart, contentStart + 2000);
      outline.startRow(/<(td|\/tr|tr)\b/i.exec(ahead)?.[1]?.toLowerCase() !== 'td');
    }
    if (name === 'td' || name === 'th') outline.startCell();
    return () => prose.endBlock();
  }

  private gather(name: string, use: (end: number, text: string) => void): Close {
    const start = this.parser.startIndex;
    this.gathered = '';
    return (isImplied) => {
      const text = this.gathered ?? '';
      this.gathered = undefined;
      const end = Math.max(start, Math.min(this.parser.endIndex + 1, this.prose.source.length));
      if (isImplied && this.isWhole && text.trim() !== '') {
        this.prose.notice(start, `<${name}> is never closed, so the text after it was not read as prose.`);
      }
      use(end, text);
    };
  }
}
