import type { Span } from '../../core/places.js';

/** What an expression is made of, as far as that can be told in any language. */
export interface Expression {
  /** The insides of the strings that it may come to. */
  readonly strings: Span[];
  /** The variables and constants that it may come to. */
  readonly names: string[];
  readonly end: number;
}

const REACH = 4000;
const TOKEN =
  /(?<triple>"""|''')(?:[^]*?\k<triple>|[^]*)|`(?:[^`\\]|\\[^])*`|(?<quote>["'])(?:\\[^]|(?!\k<quote>)[^\\\n])*(?:\k<quote>|$)|(?<=\s)(?:\/\/|# ).*|[\w$]+|=>|[^ \t\r]/g;
const CONTINUED = /^(?:[=+|&?\\]|or)$/;
const CONTINUES = /^\s*(?:[.?:+]|\|\||&&)/;

/** Reads from `start` to the end of the expression there. `depth` brackets are open already. */
export function expressionAt(text: string, start: number, depth = 0): Expression {
  const source = text.slice(start, start + REACH);
  const [strings, names]: [Span[], string[]] = [[], []];
  const open: string[] = Array<string>(depth).fill('(');
  let previous = '=';
  let end = source.length;
  for (const { 0: token, index, groups } of source.matchAll(TOKEN)) {
    const before = source.slice(Math.max(0, index - 40), index);
    const after = source.slice(index + token.length, index + token.length + 80);
    const endsLine = token === '\n' && !CONTINUED.test(previous) && !CONTINUES.test(after);
    const opensBody = /^(?:=>|function|lambda)$/.test(token) || (token === '{' && previous === ')');
    if (opensBody || (open.length === 0 && (endsLine || /^[,;)\]}]$/.test(token)))) {
      end = index;
      break;
    }
    // A call's options, such as `help="…"`, are not its result.
    const option = open.includes('(') ? /(\w+)['"]? ?[:=] ?$/.exec(before)?.[1] : undefined;
    const isCompared = index > 0 && /[=!]=\s*$/.test(before);
    const counts = !isCompared && (option === undefined || /default|fallback|value/i.test(option));
    if (/^[([{]$/.test(token)) open.push(token);
    else if (/^[)\]}]$/.test(token)) open.pop();
    else if (/^['"`][^]/.test(token)) {
      const mark = groups?.triple ?? token[0]!;
      const inside = token.slice(mark.length, token.endsWith(mark) ? -mark.length : undefined);
      const isKey = (/^[{,]$/.test(previous) && /^ ?(?::|=>)/.test(after)) || isLookup(before, inside);
      const from = start + index + mark.length;
      if (counts && !isKey) strings.push({ start: from, end: from + inside.length });
    } else if (counts && /^[A-Za-z_$]/.test(token) && !/^(?:[.([?'"]| ?[:=])/.test(after)) {
      const isOwn = previous !== '.' || /^[A-Z\d_]+$/.test(token) || /default\w*\.$/i.test(before);
      const isResult = !open.includes('(') || (previous === ',' && /(?:get|env)\w*\([^(]*$/i.test(before));
      if (isOwn && (isResult || option !== undefined)) names.push(token);
    }
    if (token !== '\n') previous = token;
    if (depth > 0 && open.length === 0) {
      end = index;
      break;
    }
  }
  return { strings, names, end: start + end };
}

/** `env["NAME"]`, `getenv("NAME")`, `require("name")` and `"--name"` say where a value is found. */
function isLookup(before: string, inside: string): boolean {
  return (
    /[\w\]).]\[$|(?:get\w*|env\w*|var|pop|require|import)!?\(\s*$/i.test(before) ||
    /^--?[a-z][\w-]*$/.test(inside)
  );
}
