import type { Span } from '../../core/places.js';
import { expressionAt } from './expression.js';
import { looksMadeUp, NAME_HINT, secrecyOf, type Secrecy } from './names.js';

/** How values are written. In code they are quoted, in configuration they need not be, and in prose most are words. */
export type Notation = 'code' | 'configuration' | 'prose';

export interface Assigned {
  readonly spans: Span[];
  /** The variables and constants that a secret takes its value from. */
  readonly names: Set<string>;
}

/** The values that are given to names of secrets, and to the `constants` that are known to hold some. */
export function secretsByName(text: string, notation: Notation, constants: readonly string[] = []): Assigned {
  const search = new Search(text, notation);
  search.findNamed();
  for (const name of constants) search.names.add(name);
  if (notation === 'code') search.followNames();
  return search;
}

const LONGEST_NAME = 80;
const LONGEST_LINE = 4000;
const MOST_HOPS = 4;

const TYPE = String.raw`(?:\??: ?[\w&'.<>[\]| ]{1,60}?| (?:string|String|\[\]byte))`;
const OPERATOR = String.raw`(?::=|=>(?= ?['"])|[!=]==?|(?:\?\?|\|\|)=?|\??=(?!>)|:(?!:)|<-|or\b)`;
const CODE_SIGN = new RegExp(String.raw`^(?:${TYPE} ?=(?![=>])|['"]?[\])]?[ \t]*${OPERATOR})[ \t]*`);
const PLAIN_SIGN = /^(?:\\?['"]|\*\*)?[ \t]*(?::=|=>|\??=|:-(?! )|:(?!\/\/))(?:\*\*(?= ))?[ \t]*/;
/** Values that say a secret is wanted, or where it comes from. */
const NO_VALUE =
  /^(?:true|false|null|none|nil|undefined|yes|no|on|off|str|string|number|boolean|required|optional|~|-?\d{1,3}|\$[A-Z_]+|\$?\{.*\}|\$\(.*|<.*>|%\w+%)[,;.]?$|^[^\p{L}\p{N}]*$/iu;

class Search implements Assigned {
  readonly spans: Span[] = [];
  readonly names = new Set<string>();

  constructor(
    private readonly text: string,
    private readonly notation: Notation,
  ) {}

  findNamed(): void {
    const { text } = this;
    const isInName = (at: number): boolean =>
      /[\w-]/.test(text.charAt(at)) ||
      (this.notation === 'configuration' && text[at] === '.' && /\w/.test(text.charAt(at + 1)));
    const hints = new RegExp(NAME_HINT);
    let readTo = 0;
    for (let hint; (hint = hints.exec(text));) {
      let [start, end] = [hint.index, hints.lastIndex];
      while (hint.index - start < LONGEST_NAME && isInName(start - 1)) start--;
      while (end - hint.index < LONGEST_NAME && isInName(end)) end++;
      const secrecy = secrecyOf(text.slice(start, end));
      hints.lastIndex = end;
      // What stands under a name that may be harmless is read again only for a name that is not.
      if (secrecy === 'certain') hints.lastIndex = Math.max(end, this.readAfter({ start, end }, secrecy));
      else if (secrecy && start >= readTo) readTo = this.readAfter({ start, end }, secrecy);
    }
  }

  followNames(): void {
    const followed = new Set<string>();
    for (let hop = 0; hop < MOST_HOPS && followed.size < this.names.size; hop++) {
      const wanted = new Set([...this.names].filter((name) => !followed.has(name)));
      for (const name of wanted) followed.add(name);
      let readTo = 0;
      for (const { 0: name, index } of this.text.matchAll(/[\w$]+/g)) {
        const end = index + name.length;
        if (!wanted.has(name) || index < readTo) continue;
        const rest = this.text.slice(end, end + 100);
        const sign = CODE_SIGN.exec(rest)?.[0];
        if (!sign || !/(?:^|[^=!])[=:]\s*$/.test(sign) || isInStringOrComment(this.leadOf(index), rest))
          continue;
        readTo = this.readExpression(end + sign.length, 'certain');
      }
    }
  }

  /** What stands before an offset on its line. */
  private leadOf(offset: number): string {
    const before = this.text.slice(Math.max(0, offset - 200), offset);
    return before.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1);
  }

  /** Returns how far it has read. */
  private readAfter(name: Span, secrecy: Secrecy): number {
    const { text } = this;
    const lead = this.leadOf(name.start);
    const rest = text.slice(name.end, name.end + 100);
    const written = text.slice(name.start, name.end);
    const at = (sign: string): number => name.end + sign.length;
    let sign: string | undefined;

    // <password>…</password>, and a name beside its value as in XML's attributes and a container's environment.
    if (lead.endsWith('<') && (sign = /^>(?=[^<]*<\/)/.exec(rest)?.[0]))
      return this.readBare(at(sign), /^[^<]*/, secrecy);
    if ((sign = /^['"]?[\s,]+['"]?(?:value|default)['"]? ?[:=] ?/i.exec(rest)?.[0]))
      return this.readValue(
        at(sign),
        secrecy,
        this.notation === 'code' ? undefined : /^.*/,
        lead.includes('<'),
      );
    // getenv("PASSWORD", "…"), option("--password <text>", "…") and setPassword("…").
    if (/\(\s*['"](?:-\w(?:['"], ?['"]|, ))?$/.test(lead) && (sign = /^(?: [<[].*?)?['"],/.exec(rest)?.[0]))
      return this.readExpression(at(sign), secrecy, 1);
    if (/^(?:set|with)/i.test(written) && rest.startsWith('('))
      return this.readExpression(at('('), secrecy, 1);

    const isEmbedded = this.notation === 'code' && isInStringOrComment(lead, rest);
    if (this.notation === 'code' && !isEmbedded) {
      sign = CODE_SIGN.exec(rest)?.[0];
      return sign === undefined ? name.end : this.readExpression(at(sign), secrecy);
    }
    const isEntry =
      this.notation === 'configuration' && /^\s*(?:[-#;] *|export |ENV |ARG )?['"]?$/.test(lead);
    if (isEntry && /^\s*$/.test(lead) && /^:[ \t]*(?:[|>][+-]?)?[ \t]*[\r\n]/.test(rest))
      return this.readIndented(name.end, lead.length, secrecy, /^:\s*[|>]/.test(rest));
    if (this.notation === 'configuration' && /^\[+$/.test(lead) && rest.startsWith(']'))
      return this.readSection(name.end, secrecy);
    sign = PLAIN_SIGN.exec(rest)?.[0];
    if (isEntry) sign ??= /^[ \t]+(?=\S+[ \t]*(?:[\r\n]|$))/.exec(rest)?.[0];
    if (sign !== undefined) {
      if (isEntry) return this.readValue(at(sign), secrecy, /^.*/);
      const word = /^(?:\$\{[^}\n]{0,200}\}+|[^\s'"`&;,)}\\]+)/;
      // "Token: a unit of text" is a sentence, and `password=…` or a last word is none.
      const isValue =
        this.notation === 'configuration' ||
        sign === '=' ||
        /^(?:['"]|[^\s(]+[ \t]*(?:[\r\n]|$))/.test(text.slice(at(sign), at(sign) + 300));
      return this.readValue(at(sign), isValue ? secrecy : 'possible', word, isEmbedded);
    }
    // --password hunter2, and "the password is hunter2."
    sign = (written.startsWith('--') ? /^ ['"]?(?!-)/ : /^ is [`'"]?(?=[^\s-]+[`'".](?:\s|$))/).exec(
      rest,
    )?.[0];
    if (sign === undefined || secrecy !== 'certain') return name.end;
    return this.readBare(at(sign), /^[^\s`'"]*[^\s`'".,]/, 'possible');
  }

  /** A quoted value or a list of them, or else what `bare` matches. */
  private readValue(start: number, secrecy: Secrecy, bare?: RegExp, isEmbedded = false): number {
    const opening = this.text.slice(start, start + 2);
    const isQuoted = /^['"]/.test(opening);
    // In "password=" + given, the quote ends the string that the name stands in.
    if ((isEmbedded || this.notation === 'prose') && /^['"](?:[\s,;)+]|$)/.test(opening)) return start;
    if (isQuoted && (isEmbedded || this.notation === 'prose'))
      return this.readBare(start + 1, opening[0] === '"' ? /^(?:[^"\\\n]|\\.)*/ : /^[^'\n]*/, secrecy);
    if (opening === '\\"') return this.readBare(start + 2, /^[^\\\n]*/, secrecy);
    const isList = this.notation === 'configuration' && /^(?:\[|\{(?!\{))/.test(opening);
    if (!bare || isQuoted || isList) return this.readExpression(start, secrecy);
    return this.readBare(start, bare, secrecy);
  }

  private readExpression(start: number, secrecy: Secrecy, depth = 0): number {
    const { strings, names, end } = expressionAt(this.text, start, depth);
    for (const span of strings) this.hide(span, secrecy, true);
    if (secrecy === 'certain') for (const name of names) this.names.add(name);
    return end;
  }

  private readBare(start: number, pattern: RegExp, secrecy: Secrecy): number {
    const written = pattern.exec(this.text.slice(start, start + LONGEST_LINE))?.[0] ?? '';
    const value = written.replace(/ #.*/, '').trimEnd().replace(/,$/, '');
    this.hide({ start, end: start + value.length }, secrecy);
    return start + value.length;
  }

  /** YAML's lines under a key: one text, or entries. */
  private readIndented(from: number, indent: number, secrecy: Secrecy, isText: boolean): number {
    const isPast = (line: string): boolean => line.search(/[^\s-]/) <= indent && /[^\s-]/.test(line);
    return this.readLines(from, isPast, isText ? /^\s*/ : /^\s*(?:- +)?(?:[\w.-]+:(?: +|$))?/, secrecy);
  }

  /** The entries under a heading such as `[secrets]`. */
  private readSection(from: number, secrecy: Secrecy): number {
    return this.readLines(from, (line) => line.startsWith('['), /^[^=:]*[=:] */, secrecy);
  }

  private readLines(from: number, isPast: (line: string) => boolean, key: RegExp, secrecy: Secrecy): number {
    const lines = /[\r\n]+(.*)/g;
    lines.lastIndex = from;
    for (let match; (match = lines.exec(this.text)) && !isPast(match[1]!);) {
      const line = match[1]!;
      from = lines.lastIndex;
      const length = key.exec(line)?.[0].length;
      if (length === undefined) continue;
      lines.lastIndex = from = Math.max(from, this.readValue(from - line.length + length, secrecy, /^.*/));
    }
    return from;
  }

  private hide(span: Span, secrecy: Secrecy, isQuoted = false): void {
    const value = this.text.slice(span.start, span.end);
    // A shell's ${GIVEN:-fallback}, or Spring's ${GIVEN:fallback}.
    const lookup = /^\$\{[\w.]+:[-=]?(?=.*\}$)/.exec(value)?.[0].length;
    if (lookup) return this.hide({ start: span.start + lookup, end: span.end - 1 }, secrecy);
    const isNothing = NO_VALUE.test(value) && !(isQuoted && /^\d/.test(value));
    if (!isNothing && (secrecy === 'certain' || looksMadeUp(value))) this.spans.push(span);
  }
}

/** Judged by the name's own line. A name that is a whole string is a key. */
function isInStringOrComment(lead: string, rest: string): boolean {
  const unpaired = lead.replace(/(['"`])(?:\\.|(?!\1)[^\\])*\1/g, '');
  if (/['"`]$/.test(unpaired) && /^['"`]/.test(rest)) return /['"`]./.test(unpaired);
  return /['"`]|(?:^|\s)(?:\/\/|\/\*|# )|^\s*\* /.test(unpaired);
}
