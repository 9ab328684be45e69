import { refuseDeepNesting } from '../limits.js';
import { GAP, OMISSION } from '../prose/block.js';
import { Excerpt } from '../prose/excerpt.js';
import { matchFrom } from '../prose/match.js';
import type { Prose } from '../prose/prose.js';
import { BLOCK, INLINE_CODE, PHRASING, UNREAD } from './html-elements.js';
import { frontMatterLength } from './front-matter.js';
import { readMarkdown } from './markdown/markdown.js';
import { endOfCode } from './markdown/open-fence.js';
import { createParser } from './markdown/syntax.js';

const parser = createParser({ remove: ['IndentedCode', 'HTMLBlock'] });

/** Takes the JavaScript out, which leaves Markdown. MDX's own parser gives nothing after one syntax error. */
export function read(prose: Prose): void {
  prose.within(new MdxStripper(prose).strip(), () => readMarkdown(prose, parser));
}

const TOKEN =
  /\\[^\n]|(`+)(?!`)[^\n]{1,500}?(?<!`)\1(?!`)|`+|\$\$[^$]{1,2000}\$\$|\$[^\s$][^$\n]{0,200}\$|[<{\n]/g;
const TAG = /<(\/?)([A-Za-z][\w.:-]*(?=[\s/>])|(?=>))/y;
const SCRIPT =
  /\/\*[^]{0,20000}?\*\/|(?<![:\w])\/\/.*|(?<!\w)'(?:\\.|[^'\\\n]){0,2000}'|"(?:\\.|[^"\\]){0,2000}"|`[^`]*`|[{}>]/g;
const MODULE_TOKEN = new RegExp(`${SCRIPT.source}|[()[\\]\\n]`, 'g');
const LITERAL = /^\{\s*(?:'([^'\\]*)'|"([^"\\]*)"|(\d+))\s*\}$/;
const CODE_ELEMENT = /^(pre|Code|CodeBlock|Mermaid)$/;

class MdxStripper {
  private readonly markdown = new Excerpt();
  private readonly source: string;
  private readonly open: { name: string; at: number }[] = [];
  private at: number;
  private leftOpen = 0;
  /** The indentation that only shows nesting in components; undefined just after a tag. */
  private margin: number | undefined = 0;

  constructor(private readonly prose: Prose) {
    this.source = prose.source;
    this.at = frontMatterLength(this.source);
  }

  strip(): Excerpt {
    this.startLine();
    while (this.at < this.source.length) {
      const token = matchFrom(this.source, TOKEN, this.at);
      this.copyTo(token?.index ?? this.source.length);
      if (token?.[0] === '<') this.readTag();
      else if (token?.[0] === '{') this.readExpression();
      else if (token) this.copyTo(this.at + token[0].length);
      if (token?.[0] === '\n') this.startLine();
    }
    for (const { name, at } of this.open) this.fault(at, `<${name}> is never closed`);
    return this.markdown;
  }

  private startLine(): void {
    const [line, indent = ''] = matchFrom(this.source, /([ \t]*).*/y, this.at)!;
    const text = line.slice(indent.length);
    if (text === '') return;
    if (
      /^(import\s.*['"{*]|import\s+\w+,?$|export\s+(const|let|var|default|function|async|class|[{*]))/.test(
        line,
      )
    ) {
      return this.skipModuleCode();
    }
    const margin = (this.margin = Math.min(this.margin ?? Infinity, indent.length));
    const fence = /^(?:[>*+-] |\d+\. )?(`{3,}(?!.*`)|~{3,})/.exec(text)?.[1];
    if (!fence) return this.replaceTo(this.at + margin, '');
    const closer = matchFrom(this.source, new RegExp(`\\n[ \\t>]*${fence}+[ \\t]*$`, 'gm'), this.at);
    const end = closer ? closer.index + closer[0].length : this.at + endOfCode(this.source.slice(this.at));
    if (!closer) refuseDeepNesting(++this.leftOpen);
    const margins = new RegExp(`^[ \\t]{0,${margin}}`, 'gm');
    this.markdown.copyReplacing(this.source, margins, () => '', { start: this.at, end });
    this.at = end;
  }

  /** An import or export ends with the line that completes it, and at the latest where a paragraph starts. */
  private skipModuleCode(): void {
    let depth = 0;
    let token = matchFrom(this.source, MODULE_TOKEN, this.at);
    for (; token; token = MODULE_TOKEN.exec(this.source)) {
      if ('{[('.includes(token[0])) depth++;
      if ('}])'.includes(token[0])) depth--;
      if (token[0] !== '\n') continue;
      const ends = depth > 0 ? /\n[ \t]*\n[^\s})\]]/y : /(?<![=,]|=>)\n(?![ \t]+\S)/y;
      if (matchFrom(this.source, ends, token.index)) break;
    }
    if (depth > 0) this.fault(this.at, 'a bracket in this import or export is never closed');
    this.replaceTo(token?.index ?? this.source.length, '');
  }

  private readExpression(): void {
    const end = this.endOfScript('}');
    if (end === undefined) {
      this.fault(this.at, '"{" is never closed');
      return this.copyTo(this.at + 1);
    }
    const expression = this.source.slice(this.at, end);
    const literal = LITERAL.exec(expression);
    if (literal) this.replaceTo(end, literal[1] ?? literal[2] ?? literal[3]!);
    else if (this.standsAlone(end)) this.replaceTo(end, '\n');
    else this.replaceTo(end, /^\{\s*(\/[*/]|#|\})/.test(expression) ? OMISSION : GAP);
  }

  private readTag(): void {
    if (this.source.startsWith('<!--', this.at)) {
      this.prose.notice(this.at, 'MDX has no "<!-- -->" comments; write {/* */}. The rest was read.');
      return this.skipPast('-->', '');
    }
    const [opening, slash, name = ''] = matchFrom(this.source, TAG, this.at) ?? [];
    const end = opening ? this.endOfScript('>') : undefined;
    if (end === undefined) {
      if (opening) this.fault(this.at, `the tag <${name} has no ">"`);
      return this.copyTo(this.at + 1);
    }
    const isEmpty = this.source[end - 2] === '/' || /^(br|hr|img|input)$/.test(name);
    const isAlone = this.standsAlone(end);
    if (!slash && !isEmpty && (CODE_ELEMENT.test(name) || (UNREAD.has(name) && isAlone))) {
      return this.skipPast(`</${name}>`, '\n\n');
    }
    if (slash) this.close(name);
    else if (!isEmpty) refuseDeepNesting(this.open.push({ name, at: this.at }));

    if (isAlone && (!PHRASING.has(name) || name === 'img')) {
      this.margin = undefined;
      this.replaceTo(end, '\n');
    } else if (INLINE_CODE.has(name) || UNREAD.has(name) || /^(sup|br)$/.test(name)) {
      this.replaceTo(end, `<${slash}${name}>`);
    } else if (BLOCK.has(name) || this.enclosesLine(name, end, !!slash)) this.replaceTo(end, '\n\n');
    else this.replaceTo(end, isEmpty && !PHRASING.has(name) ? GAP : '');
  }

  /** Components on lines of their own, such as the steps of a list, are separate blocks. */
  private enclosesLine(name: string, end: number, isClosing: boolean): boolean {
    if (!isClosing || PHRASING.has(name)) return false;
    return !!matchFrom(this.source, /\s{0,100}<\/?[A-Z]/y, end);
  }

  private close(name: string): void {
    const index = this.open.findLastIndex((element) => element.name === name);
    if (index < 0) return this.fault(this.at, `</${name}> closes nothing`);
    for (const inner of this.open.splice(index).slice(1))
      this.fault(inner.at, `<${inner.name}> is never closed`);
  }

  /** Where the expression or tag that starts here ends. */
  private endOfScript(closer: '}' | '>'): number | undefined {
    let depth = 0;
    for (let token = matchFrom(this.source, SCRIPT, this.at); token; token = SCRIPT.exec(this.source)) {
      if (token[0] === '{') refuseDeepNesting(++depth);
      if (token[0] === '}') depth--;
      if (token[0] === closer && depth <= 0) return token.index + 1;
    }
    refuseDeepNesting(++this.leftOpen);
    return undefined;
  }

  private standsAlone(end: number): boolean {
    const before = this.source.slice(Math.max(0, this.at - 100), this.at);
    const startsLine = /\n[ \t]*$/.test(before) || (this.at <= 100 && before.trim() === '');
    return startsLine && !!matchFrom(this.source, /[ \t]*(\n|$)/y, end);
  }

  private skipPast(closer: string, text: string): void {
    const index = this.source.indexOf(closer, this.at);
    if (index >= 0) return this.replaceTo(index + closer.length, text);
    refuseDeepNesting(++this.leftOpen);
    this.fault(this.at, `"${closer}" is missing`);
    this.replaceTo(matchFrom(this.source, /\n[ \t]*\n|$/g, this.at)!.index, text);
  }

  private fault(at: number, cause: string): void {
    this.prose.notice(at, `This is not valid MDX: ${cause}. The rest was read.`);
  }

  private copyTo(end: number): void {
    this.markdown.copy(this.source, this.at, end);
    this.at = end;
  }

  private replaceTo(end: number, text: string): void {
    this.markdown.replace(this.at, end, text);
    this.at = end;
  }
}
