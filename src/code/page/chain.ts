import type { Span } from '../../core/places.js';

/** A word, and where the document has it. */
export interface Name {
  readonly text: string;
  readonly span: Span;
}

/** How a document uses code: `a.b(c).d` starts from `a`, and takes three steps. */
export interface Chain {
  /** A variable, or else the module that is imported. */
  readonly root: Name;
  readonly isImport?: boolean;
  readonly steps: readonly (Name | Call)[];
}

export interface Call {
  readonly args: readonly Argument[];
  readonly span: Span;
}

export interface Argument {
  readonly keyword?: Name;
  /** Its value as written. */
  readonly value: Name;
  /** Those of an object that is written out. */
  readonly keys?: readonly Name[];
}

export const isCall = (step: Name | Call): step is Call => 'args' in step;

/** `*args`, `...rest` or an ellipsis, which stand for any number of arguments. */
export const isSpread = ({ value, keyword }: Argument): boolean =>
  !keyword && /^(?:\*|\.\.\.|…)/.test(value.text);

export const nameAt = (text: string, start: number): Name => ({
  text,
  span: { start, end: start + text.length },
});

/** The parts of `a.b.c`, which starts at `start`. */
export function namesAt(dotted: string, start: number): Name[] {
  return Array.from(dotted.matchAll(/[\w$]+/g), (part) => nameAt(part[0], start + part.index));
}

/**
 * Reads a dotted name or a signature such as `a.b(c[, d=1])` at the start of `text`, which the document has at
 * `start`. Signatures follow no grammar, so brackets around optional parameters are passed over.
 */
export function chainAt(text: string, start: number): (Chain & { readonly end: number }) | null {
  const dotted = /^[A-Za-z_$][\w$]*(?:[.#][A-Za-z_$][\w$]*)*/.exec(text)?.[0];
  const [root, ...names] = namesAt(dotted ?? '', start);
  if (!dotted || !root) return null;
  const call =
    text[dotted.length] === '(' ? callAt(text.slice(dotted.length, 2000), start + dotted.length) : null;
  return { root, steps: call ? [...names, call] : names, end: call?.span.end ?? start + dotted.length };
}

function callAt(text: string, start: number): Call | null {
  const args: Argument[] = [];
  let [depth, from] = [0, 1];
  // A square bracket nests if it follows a name or "=", or stands in another; otherwise it marks what is optional.
  const nests: boolean[] = [];
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|'[^']*'|[(){}[\],]/g)) {
    if (token === '[')
      nests.push(
        depth > 1 || (/(?:\w|= ?)$/.test(text.slice(0, index)) && !/^\[\s*,/.test(text.slice(index))),
      );
    if (/^[({]/.test(token) || (token === '[' && nests.at(-1))) depth++;
    else if (/^[)}]/.test(token) || (token === ']' && nests.pop())) depth--;
    if (depth > 1 || (depth === 1 && token !== ',')) continue;
    const argument = argumentAt(text.slice(from, index), start + from);
    if (argument) args.push(argument);
    if (depth === 0) return { args, span: { start, end: start + index + 1 } };
    from = index + 1;
  }
  return null;
}

function argumentAt(written: string, start: number): Argument | null {
  const [, lead = '', keyword, joint = '', rest = ''] =
    /^([\s\\[]*)(?:(\w+)(\s*(?::[^=]*)?=(?![=>])\s*))?(.*)/s.exec(written)!;
  const value = rest.includes('[') && !/\[\s*$/.test(rest) ? rest.trimEnd() : rest.replace(/[\s\\[\]]+$/, '');
  const at = start + lead.length;
  if (keyword)
    return { keyword: nameAt(keyword, at), value: nameAt(value, at + keyword.length + joint.length) };
  return value === '' ? null : { value: nameAt(value, at) };
}
