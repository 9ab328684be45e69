import type { Span } from '../../../core/places.js';
import { MASK } from '../../../documents/document.js';
import { denies } from '../../../language/denial.js';
import { findQuantities, type Quantity } from '../../../language/quantities.js';
import { unitNamed } from '../../../language/units.js';
import { parseLiteral } from '../../settings/literals.js';
import type { Value } from '../../settings/setting.js';
import type { Line } from '../../page/page.js';

/** A value as a sentence writes it. Spans are in `line.marked`. */
export interface Written {
  readonly value: Value;
  /** With its quotes and unit. */
  readonly span: Span;
  /** What a fix replaces. */
  readonly core: Span;
  /** A text in quotation marks, rather than a word in code, which may be a name. */
  readonly isQuoted?: boolean;
}

export interface StatedDefault extends Written {
  /** Where the words that introduce it begin. */
  readonly cue: number;
  /** The words in "the default ... is", if any. */
  readonly description: string;
  /** It holds only in some cases, so the code may well show another. */
  readonly isConditional: boolean;
  /** It is given in two units, as in "30000 (30 seconds)". */
  readonly isRestated?: boolean;
  /** In "with `false` (the default) it waits" the sentence says more of the value, which need not hold of another. */
  readonly isDescribed?: boolean;
}

/** The values that a sentence or table cell calls defaults. */
export function statedDefaults({ marked, sentence, before }: Line): StatedDefault[] {
  if (!/default/i.test(`${marked}${sentence.column}`)) return [];
  // "The number of seconds to wait. Default: 60."
  const unit = unitNamed(
    /\b(?:in|number of) (seconds|minutes)\b/i.exec(
      [...before.map((line) => line.marked), marked].join(' '),
    )?.[1] ?? '',
  );
  // "If it is not given" is no special case.
  const [premise = ''] = /^(?:If|When) [^,]*,/.exec(marked) ?? [];
  const isCase =
    premise !== '' && !denies(premise) && !/\b(?:omitted|un\w+|missing|absent|left)\b/.test(premise);
  const stated = (written: Written | null, cue: number, description = ''): StatedDefault[] => {
    if (!written) return [];
    const rest = marked.slice(written.span.end);
    const { value } = written;
    const measured = value.kind === 'number' && !value.unit ? { ...value, unit } : value;
    const first = {
      ...written,
      value: measured,
      cue,
      description,
      isConditional: isCase || CONDITION.test(rest),
    };
    // In "30000 (30 seconds)" both must be right.
    const again = rest.startsWith(' (') ? valueAt(marked, written.span.end + 2) : null;
    const isRestated = again?.value.kind === 'number' && again.value.unit && marked[again.span.end] === ')';
    return isRestated ? [first, { ...first, ...again }].map((one) => ({ ...one, isRestated })) : [first];
  };
  if (/^defaults?\b/i.test(sentence.column ?? '')) return stated(valueAt(marked, 0), 0);
  return [
    ...[...marked.matchAll(BEFORE_VALUE)].flatMap(({ 0: cue, index, groups }) =>
      stated(
        valueAfter(cue, marked, index + cue.length),
        index,
        groups?.description ?? SUBJECT.exec(marked.slice(index, index + 100))?.[1],
      ),
    ),
    ...[...marked.matchAll(AFTER_VALUE)].flatMap(({ 0: whole, 1: written = '', index }) => {
      const value = valueAt(marked, index);
      if (value?.span.end !== index + written.length) return [];
      return [
        {
          ...value,
          cue: index,
          description: '',
          isDescribed: whole.endsWith(')'),
          isConditional: CONDITION.test(marked.slice(index + whole.length)),
        },
      ];
    }),
  ];
}

const BEFORE_VALUE =
  /(?<![\w`'"-])(?:default(?:s|ing|ed)?(?: value| setting)?(?: (?<description>(?:[\w`.-]+ ){0,5}?[\w`.-]+)(?= is ))?(?: is(?: set to| currently)?:?| to:?| of| ?[:=]|(?<=by default),?(?: (?:this|it)(?: \w+)? is(?: set to)?)?)? ?)(?=\S)(?!(?<=the default )`[^`]+` [a-z])(?!(?<=default )`[^`]+` (?:value|option|setting)\b)/gi;
const SUBJECT = /^default,? (`[^`]+`) is /i;
const AFTER_VALUE =
  /(`[^`]+`|(?<![\w.,-])(?:\d[\d,.]*(?: ?[A-Za-z]+)?|true|false|enabled|disabled))(?: by default\b| \((?:the )?default\)|, (?:the )?default\))/gi;
const CONDITION =
  /^[*^]|^[),]? \(?(?:if|when|on|or|for|except|otherwise|with|in(?! (?:\w*seconds|m?s|minutes|\w*bytes)\b)|times the|plus|[*+/×])(?!\w)|^[,;].*\botherwise\b|^; `?\d/i;

/** In "by default, `name` is `/`" the value comes after the name, and in "by default, `name` waits" there is none. */
function valueAfter(cue: string, marked: string, start: number): Written | null {
  const written = valueAt(marked, start);
  if (written?.value.kind !== 'text' || !/^default,? $/i.test(cue)) return written;
  const [verb, is] =
    /^ (?:(is (?:set to )?)|(?!(?:if|when|for|on|in|and|or|which)\b)[a-z])/.exec(
      marked.slice(written.span.end),
    ) ?? [];
  return !verb ? written : is ? valueAt(marked, written.span.end + verb.length) : null;
}

/** The values in a remark after a default, as in "`1` (`8` outside a project)". */
export function otherValuesIn({ marked }: Line, { span }: Written): Value[] {
  const remark = /^ ?\([^()]*/.exec(marked.slice(span.end, span.end + 200))?.[0] ?? '';
  return [...remark.matchAll(/`[^`]+`/g)].flatMap(
    ({ index }) => valueAt(marked, span.end + index)?.value ?? [],
  );
}

export function writtenQuantity({ amount, unit, span, numberSpan }: Quantity): Written {
  return { value: { kind: 'number', amount, unit }, span, core: numberSpan };
}

/** The value that starts exactly at `start`. */
function valueAt(text: string, start: number): Written | null {
  const rest = text.slice(start, start + 120);
  const [whole, opening = '', content = ''] =
    (rest.startsWith('`') ? /^(`['"]?)([^`]*?)['"]?`/ : /^(['"“‘])([^'"“”‘’]*)['"”’]/).exec(rest) ?? [];
  if (whole === undefined) {
    const word = /^(?:true|false|enabled|disabled|infinity)\b/i.exec(rest)?.[0];
    if (word === undefined) return quantityAt(rest, start);
    const span = { start, end: start + word.length };
    return {
      value: parseLiteral(word.replace(/enabled/i, 'true').replace(/disabled/i, 'false')),
      span,
      core: span,
    };
  }
  if ((whole.length === 3 && opening.length === 2) || content.includes(MASK)) return null;
  const span = { start, end: start + whole.length };
  const core = { start: start + opening.length, end: start + opening.length + content.length };
  const literal = parseLiteral(content);
  if (literal.kind === 'number') {
    const unit = findQuantities(`1${rest.slice(whole.length)}`)[0];
    return {
      value: { ...literal, unit: unit?.unit ?? null },
      core,
      span: { start, end: span.end + (unit?.unit ? unit.span.end - 1 : 0) },
    };
  }
  // In quotes, "none" is a word like any other.
  const isWord = literal.kind === 'nothing' && opening !== '`';
  if (literal.kind !== 'computed' && !isWord) return { value: literal, span, core };
  const quantity = quantityAt(content, core.start);
  if (quantity?.span.end === core.end) return { ...quantity, span };
  const isText = opening !== '`' || /^[\w/.:*-]+$/.test(content);
  return isText ? { value: { kind: 'text', text: content }, span, core, isQuoted: opening !== '`' } : null;
}

function quantityAt(text: string, offset: number): Written | null {
  const [quantity] = findQuantities(text);
  if (quantity?.span.start !== 0 || (/^one\b/i.test(text) && !quantity.unit)) return null;
  const shift = ({ start, end }: Span): Span => ({ start: start + offset, end: end + offset });
  return writtenQuantity({ ...quantity, span: shift(quantity.span), numberSpan: shift(quantity.numberSpan) });
}
