import type { Span } from '../../../core/places.js';
import { matchFrom } from '../../prose/match.js';
import type { Prose } from '../../prose/prose.js';
import { CITED_AUTHORS, readFormula } from '../notation.js';
import { ACCENTS, COMMANDS, HEADINGS, SYMBOLS, UNITS, type Command } from './commands.js';
import { Environments, readDisplayMaths } from './environments.js';
import { INLINE_VERBATIM, Structure } from './structure.js';

export function read(prose: Prose): void {
  new LatexReader(prose).readDocument();
}

const TOKEN = /\\(?:[a-zA-Z]+\*?|[^])|%.*(?:\n(?![ \t]*\n)[ \t]*)?|\n[ \t]*\n|\$\$?|---?|``?|''|[{}~&]/g;
const ACCENT = /\\(?:(['`^"~=.])|([cvuHrk])(?![a-zA-Z])) ?(?:\{\\?([a-zA-Z])\}|\\?([a-zA-Z]))/y;
const INLINE_MATHS = /\$(?:[^$\\\n]|\\[^]|\n(?![ \t]*\n)){1,2000}\$|\\\([^]{1,2000}?\\\)/y;
/** A macro that only names something, such as `\newcommand{\system}{Atlas\xspace}`. */
const NAME_MACRO =
  /^[^%\n]{0,80}?\\(?:newcommand\*?|def)\{?(\\[a-zA-Z]+)\}?\{(?:\\text\w\w\{([\w .+-]+)\}|([\w .+-]+))(?:\\xspace)?\}/gm;

class LatexReader {
  private readonly source: string;
  private readonly structure: Structure;
  private readonly environments: Environments;
  private readonly symbols = new Map(SYMBOLS);

  constructor(private readonly prose: Prose) {
    this.source = prose.source;
    this.structure = new Structure(prose);
    this.environments = new Environments(prose, this.structure);
    for (const [, name, styled, plain] of this.source.matchAll(NAME_MACRO))
      this.symbols.set(name!, styled ?? plain!);
  }

  readDocument(): void {
    const { bodyStart } = this.structure;
    for (const { index } of this.source.slice(0, bodyStart).matchAll(/^\\(title|abstract)\b/gm)) {
      this.readToken(matchFrom(this.source, TOKEN, index)![0], index);
    }
    this.readSpan({ start: bodyStart, end: this.source.length });
    this.environments.closeAbove(0);
  }

  private readSpan({ start, end }: Span): void {
    while (start < end) {
      const token = matchFrom(this.source, TOKEN, start);
      this.prose.text(start, Math.min(token?.index ?? end, end));
      if (!token || token.index >= end) return;
      start = this.readToken(token[0], token.index);
    }
  }

  /** This and the methods below return where reading goes on. */
  private readToken(token: string, start: number): number {
    const { prose, source, environments } = this;
    const after = start + token.length;
    const symbol = this.symbols.get(token);
    if (symbol !== undefined) prose.replace(start, after, symbol);
    else if (token.startsWith('\n')) prose.endBlock();
    else if (token === '&' && environments.inTable) prose.structure().startCell();
    else if (token === '&') prose.text(start, after);
    else if (token === '$$' || token === '\\[') {
      return readDisplayMaths(prose, start, this.structure.endOf(token === '$$' ? '$$' : '\\]', after));
    } else if (token === '$' || token === '\\(') {
      const formula = matchFrom(source, INLINE_MATHS, start)?.[0];
      if (!formula) prose.notice(start, 'This formula is never closed. The rest was read.');
      readFormula(prose, start, start + (formula ?? token).length);
      return start + (formula ?? token).length;
    } else if (token === '\\\\' || token === '\\tabularnewline') {
      if (environments.inTable) environments.startRow(false);
      else prose.replace(start, after, ' ');
      return this.structure.skipOptions(after);
    } else if (token.startsWith('\\')) return this.readLiteral(start) ?? this.readCommand(token, start);
    return after;
  }

  private readLiteral(start: number): number | undefined {
    const accent = matchFrom(this.source, ACCENT, start);
    const match = accent ?? matchFrom(this.source, INLINE_VERBATIM, start);
    if (!match) return undefined;
    const end = start + match[0].length;
    if (!accent) this.prose.code(start, end, match[1] ?? match[3]!);
    else
      this.prose.replace(start, end, `${match[3] ?? match[4]}${ACCENTS[match[1] ?? match[2]!]}`.normalize());
    return end;
  }

  private readCommand(token: string, start: number): number {
    const { prose, source, structure, environments } = this;
    const name = token.slice(1).replace(/\*$/, '');
    const after = start + token.length;
    const known = COMMANDS.get(name);
    if (known) return this.readArguments(known, start, after);
    if (name === 'item' || name === 'bibitem') {
      environments.startItem();
      return structure.skipOptions(after);
    }
    if (name === 'iffalse') return structure.endOf('\\fi', after);
    if (/^([gex]?def|let)$/.test(name)) {
      const head = after + matchFrom(source, /\s*(?:\\[a-zA-Z@]+|[#\d=]){0,20}/y, after)![0].length;
      return (structure.argument(head)?.end ?? head - 1) + 1;
    }

    const argument = structure.argument(structure.skipOptions(after));
    if (!argument) return this.readUnknown(start, after);
    const content = source.slice(argument.start, argument.end);
    const end = argument.end + 1;
    if (name === 'begin') return environments.begin(content, start, end);
    if (name === 'end') {
      environments.end(content, start);
      return content === 'document' ? source.length : end;
    }
    if (HEADINGS.includes(name)) prose.heading(HEADINGS.indexOf(name), () => this.readSpan(argument));
    else if (name === 'SI' || name === 'qty') return this.readQuantity(start, content, end);
    else if (name === 'textsuperscript')
      prose.replace(start, end, /^\d+$/.test(content) ? `^${content}` : content);
    else if (name === 'enquote' || name === 'say') {
      prose.replace(start, argument.start, '“');
      this.readSpan(argument);
      prose.replace(argument.end, end, '”');
    } else return this.readUnknown(start, after);
    return end;
  }

  private readArguments({ effect, args }: Command, start: number, after: number): number {
    const { prose, source, structure } = this;
    if (effect === 'block') prose.endBlock();
    let at =
      after + (matchFrom(source, /\([lr]+\)\{[\d-]+\}|(?<=cmidrule)\{[\d-]+\}/y, after)?.[0].length ?? 0);
    if (args === '')
      return /rule|space|mark/.test(source.slice(start, after)) ? structure.skipOptions(at) : at;
    for (const [index, kind] of [...args].entries()) {
      const argument = structure.argument(structure.skipOptions(at));
      if (!argument) {
        // The name that a definition gives may stand without braces.
        const bare = index === 0 && args.startsWith('dd') ? matchFrom(source, /\\[a-zA-Z@]+/y, at) : null;
        if (!bare) break;
        at += bare[0].length;
        continue;
      }
      at = argument.end + 1;
      if (kind === 't' && effect === 'aside') prose.aside(() => this.readSpan(argument));
      else if (kind === 't') this.readSpan(argument);
      else if (kind === 'l') prose.link(argument.start, argument.end);
      else if (kind === 'e') prose.embed(argument.start, argument.end);
      else if (kind === 'k')
        prose.cite(start, at, source.slice(argument.start, argument.end).replace(/%.*/g, '').split(','));
      else if (kind === 'r') prose.symbol(start, at, source.slice(argument.start, argument.end));
      else if (kind === 'c') prose.code(start, at, plainCode(source.slice(argument.start, argument.end)));
    }
    if (effect === 'block') prose.endBlock();
    else if (effect === 'gap') prose.gap(start, at);
    else if (effect === 'authors') prose.replace(start, at, CITED_AUTHORS);
    else if (effect === 'aside' || !/[tcr]/.test(args)) prose.omit(start, at);
    return at;
  }

  private readQuantity(start: number, value: string, after: number): number {
    const argument = this.structure.argument(after);
    const end = argument ? argument.end + 1 : after;
    const written = argument ? this.source.slice(argument.start, argument.end) : '\\';
    const unit = written.replace(/\\([a-zA-Z]+)/g, (command, name: string) => UNITS.get(name) ?? command);
    if (unit.includes('\\')) this.prose.gap(start, end);
    else this.prose.replace(start, end, `${value} ${unit}`);
    return end;
  }

  /** One argument of words is taken for styled text. Anything else may mean anything, and so leaves a gap. */
  private readUnknown(start: number, after: number): number {
    const { prose, source, structure } = this;
    const args: Span[] = [];
    let at = structure.skipOptions(after);
    for (let next; source[at] === '{' && (next = structure.argument(at)); at = next.end + 1) args.push(next);
    const texts = args.filter((span) => /^[\p{L}\p{N}'-]+$|\p{L} /u.test(source.slice(span.start, span.end)));
    const startsLine = start === 0 || source[start - 1] === '\n';
    const standsAlone = startsLine && !!matchFrom(source, /[ \t]*(\n(?![ \t]*\p{Ll})|$)/uy, at);
    if (standsAlone) prose.endBlock();
    else if (args.length !== 1 || texts.length === 0) prose.gap(start, after);
    for (const text of texts) {
      this.readSpan(text);
      if (standsAlone) prose.endBlock();
      else if (text !== texts.at(-1)) prose.replace(text.end, text.end + 1, ' ');
    }
    return at;
  }
}

function plainCode(latex: string): string {
  return latex.replace(/\\(?:[a-zA-Z]+ ?|[^])|[{}]/g, (token) => SYMBOLS.get(token.trimEnd()) ?? '');
}
