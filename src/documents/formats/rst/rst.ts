import { refuseDeepNesting } from '../../limits.js';
import { Excerpt } from '../../prose/excerpt.js';
import { findLine, restOfLine, splitLines, type Line } from '../../prose/lines.js';
import type { Prose } from '../../prose/prose.js';
import { readInline } from './inline.js';
import { GRID_BORDER, parseCsvRows, parseGridTable, parseSimpleTable, SIMPLE_BORDER } from './tables.js';

export function read(prose: Prose): void {
  new RstReader(prose).readBody(splitLines(prose.source));
}

const ADORNMENT = /^([!-/:-@[-`{-~])\1{2,}$/;
const BULLET = /^(?:[-*+•]|\(?(?:\d{1,3}|#|[a-z]|[ivx]{1,5})[.)])(?:\s+|$)/;
const FIELD = /^:([^:`\s][^:`]*):(?:\s+|$)/;
const OPTION = /^--?\w[\w-]*(?:[ =][\w<>-]+)?(?:, --?\w[\w-]*(?:[ =][\w<>-]+)?)* {2,}/;
const DIRECTIVE = /^\.\.\s+([\w:.+-]+?)\s?::(?:\s+|$)/;
const CODE =
  /^(code|code-block|sourcecode|parsed-literal|doctest|test(code|output|setup|cleanup)|ipython|plot|jupyter-execute|prompt|console)$/;
const UNREAD =
  /^(math|raw|toctree|contents|index|meta|image|include|literalinclude|highlight|autosummary|graphviz|digraph|mermaid|uml|productionlist|bibliography|todo|role|tabularcolumns|\w+author)$/;
/** The text of these may start on the directive's own line, where others have a title or a signature. */
const ADMONITION = /^(note|tip|hint|important|warning|caution|attention|danger|error|seealso|impl-detail)$/;
/** These describe the thing that their argument names. */
const OBJECT =
  /(data|attribute|property|function|method|class|exception|confval|setting|option|envvar|var|macro)$/;
const UNREAD_FIELD =
  /^(r?type|vartype|meta|copyright|licen[cs]e|authors?|contact|date|version|orphan|tocdepth)\b/i;

/** No well-kept JavaScript parser of reStructuredText gives offsets, so this follows the Docutils specification. */
class RstReader {
  private readonly substitutions: ReadonlyMap<string, string>;
  private readonly titleStyles: string[] = [];
  private depth = 0;

  constructor(private readonly prose: Prose) {
    const definitions = prose.source.matchAll(/^\.\. \|([^|\n]+)\| replace:: +([^`*\n]+)$/gm);
    this.substitutions = new Map(Array.from(definitions, ([, name, text]) => [name!, text!]));
  }

  readBody(lines: readonly Line[]): void {
    refuseDeepNesting(++this.depth);
    for (let at = 0; at < lines.length;) at = lines[at]!.text === '' ? at + 1 : this.readElement(lines, at);
    this.depth--;
  }

  /** This and the methods below return the index of the line after what they read. */
  private readElement(lines: readonly Line[], at: number): number {
    const line = lines[at]!;
    const { text } = line;
    if (GRID_BORDER.test(text) || SIMPLE_BORDER.test(text)) {
      const table = (text.startsWith('+') ? parseGridTable : parseSimpleTable)(lines, at);
      this.readTable(table.rows, table.headerRows);
      return table.end;
    }
    if (text.startsWith('>>>')) return this.readCode(lines, at, findLine(lines, at, isBlank));
    if (ADORNMENT.test(text)) return at + 1;
    const underline = lines[at + 1]?.text ?? '';
    if (ADORNMENT.test(underline) || (text.length <= 2 && /^(==|--|~~)$/.test(underline))) {
      const style = underline[0] + (lines[at - 1]?.text === underline ? 'over' : '');
      if (!this.titleStyles.includes(style)) this.titleStyles.push(style);
      this.prose.heading(this.titleStyles.indexOf(style), () => this.readText([line]));
      return at + 2;
    }
    const marker = BULLET.exec(text) ?? FIELD.exec(text) ?? OPTION.exec(text);
    if (!marker && !/^(\.\.|__)(\s|$)/.test(text)) return this.readParagraph(lines, at);
    if (text === '..' && underline === '') return at + 1;

    const end = endOfIndented(lines, at + 1, line.indent);
    const rest = lines.slice(at + 1, end);
    if (!marker) this.readExplicit(line, rest);
    else if (!UNREAD_FIELD.test(marker[1] ?? '')) this.readItem(hanging(line, marker[0].length, rest));
    return end;
  }

  private readParagraph(lines: readonly Line[], at: number): number {
    const { indent, text } = lines[at]!;
    const endsParagraph = (line: Line): boolean =>
      isBlank(line) ||
      line.indent !== indent ||
      /^(>>>|:(param|returns?|raises?|r?type)\b|[-*] )/.test(line.text);
    const end = findLine(lines, at + 1, endsParagraph);
    const paragraph = lines
      .slice(at, end)
      .map((line) => (/^\|( |$)/.test(line.text) ? restOfLine(line, 1) : line));
    const last = paragraph.at(-1)!;
    if (last.text.endsWith('::')) {
      paragraph[paragraph.length - 1] = { ...last, end: last.end - (/(^|\s)::$/.test(last.text) ? 2 : 1) };
      this.readText(paragraph);
      return this.readCode(lines, end, endOfIndented(lines, end, indent));
    }
    if (end > at + 1 || !lines[end]?.text || lines[end].indent <= indent) {
      this.readText(paragraph);
      return end;
    }
    const definitionEnd = endOfIndented(lines, end, indent);
    const definition = lines.slice(end, definitionEnd);
    const isRunOn =
      text.split(' ', 6).length > 5 && /^\p{Ll}/u.test(lines[end].text) && !text.includes(' : ');
    if (isRunOn) this.readBody(hanging(lines[at]!, 0, definition));
    else
      this.readItem([
        { ...last, end: last.start + last.text.split(' : ', 1)[0]!.length },
        BLANK,
        ...definition,
      ]);
    return definitionEnd;
  }

  /** A directive, footnote, link target or comment. */
  private readExplicit(line: Line, rest: readonly Line[]): void {
    const note = /^\.\.\s+(\[[^\]]+\])\s*/.exec(line.text);
    const [, label, target] = /^\.\.\s+_([^:]+):\s+(\S*[^\s_])$/.exec(line.text) ?? [];
    if (note ?? target) {
      // Notes that are numbered by their order share one label, which therefore names none of them.
      const end = this.prose.define(label ?? note![1]!.replace(/^\[[#*]\]$/, ''));
      if (note) this.readBody(hanging(line, note[0].length, rest));
      else this.prose.link(line.end - target!.length, line.end);
      return end();
    }
    const [opening, name] = DIRECTIVE.exec(line.text) ?? [];
    if (!opening || !name) {
      if (ADMONITION.test(/^\.\.\s+(\w+):(\s|$)/.exec(line.text)?.[1] ?? '')) {
        this.prose.notice(
          line.start,
          'With one colon this is a comment, so it was not read. A directive has two.',
        );
      }
      return;
    }
    const argument = restOfLine(line, opening.length);
    if (/^(image|figure|include|literalinclude)$/.test(name)) this.prose.embed(argument.start, argument.end);
    const kind = name.toLowerCase();
    const hasOptions = FIELD.test(rest[0]?.text ?? '');
    const hasText = ADMONITION.test(kind) || /^(version\w+|deprecated)$/.test(kind);
    const hasHead = hasOptions || (!hasText && argument.text !== '' && /[(,\\]$|\)$/.test(argument.text));
    const content = hasHead ? rest.slice(findLine(rest, 0, isBlank)) : rest;
    if (CODE.test(kind)) this.readCode(content, 0, content.length);
    else if (kind === 'csv-table') this.readTable(parseCsvRows(content), 0);
    else if (kind === 'list-table') {
      const headerRows = rest.map(({ text }) => /^:header-rows:\s*(\d+)/.exec(text)?.[1]).find(Boolean);
      this.readTable(itemsOf(content).map(itemsOf), Number(headerRows ?? 0));
    } else if (ADMONITION.test(kind)) this.readBody(hanging(argument, 0, content));
    else if (hasText) this.readBody(hanging(argument, argument.text.search(/\s|$/), content));
    else if (OBJECT.test(kind)) this.readItem(content, argument);
    else if (!UNREAD.test(kind)) this.readBody(content);
  }

  private readItem(lines: readonly Line[], name?: Line): void {
    if (name) this.prose.openNamedItem(name.start, name.end);
    else this.prose.structure().openItem();
    this.readBody(lines);
    this.prose.structure().closeItem();
  }

  private readTable(rows: readonly Line[][][], headerRows: number): void {
    this.prose.structure().openTable();
    for (const [index, cells] of rows.entries()) {
      this.prose.structure().startRow(index < headerRows);
      for (const cell of cells) {
        this.prose.structure().startCell();
        this.readBody(cell);
      }
    }
    this.prose.structure().closeTable();
  }

  private readCode(lines: readonly Line[], from: number, to: number): number {
    const code = lines.slice(from, to).filter((line) => !isBlank(line));
    if (code.length > 0) this.prose.codeBlock(code[0]!.start, code.at(-1)!.end);
    return to;
  }

  private readText(lines: readonly Line[]): void {
    const paragraph = new Excerpt();
    for (const { start, end } of lines) {
      paragraph.copy(this.prose.source, start, end);
      paragraph.replace(end, end, '\n');
    }
    this.prose.within(paragraph, () => readInline(this.prose, this.substitutions));
    this.prose.endBlock();
  }
}

const BLANK: Line = { text: '', indent: 0, start: 0, end: 0 };
const isBlank = ({ text }: Line): boolean => text === '';

function endOfIndented(lines: readonly Line[], from: number, indent: number): number {
  return findLine(lines, from, (line) => !isBlank(line) && line.indent <= indent);
}

/** The body of an element whose first line starts with a marker, aligned with the lines below it. */
function hanging(line: Line, markerLength: number, rest: readonly Line[]): Line[] {
  const first = restOfLine(line, markerLength);
  const indent = rest.find((next) => !isBlank(next))?.indent ?? first.indent;
  const keepsOwn =
    BULLET.test(first.text) ||
    first.text.startsWith('..') ||
    (first.text.endsWith('::') && indent > first.indent);
  return [keepsOwn ? first : { ...first, indent }, ...rest];
}

function itemsOf(lines: readonly Line[]): Line[][] {
  const items: Line[][] = [];
  for (let at = findLine(lines, 0, (line) => !isBlank(line)), line; (line = lines[at]);) {
    const end = endOfIndented(lines, at + 1, line.indent);
    items.push(hanging(line, BULLET.exec(line.text)?.[0].length ?? 0, lines.slice(at + 1, end)));
    at = end;
  }
  return items;
}
