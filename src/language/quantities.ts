import type { Span } from '../core/places.js';
import { unitNamed, unitNames, type Unit } from './units.js';

/** A number in prose with its unit, such as "30 s", "1.5 MiB", "$3 billion" or "twelve". */
export interface Quantity {
  /** The number and its unit. */
  readonly span: Span;
  /** The digits or number word alone. */
  readonly numberSpan: Span;
  /** The number as written, times any "million" after it. */
  readonly amount: number;
  readonly unit: Unit | null;
}

export type Measure = Pick<Quantity, 'amount' | 'unit'>;

/** In order of appearance. Versions (1.2.3) and digits inside names (utf8, SHA-256) are no quantities. */
export function findQuantities(text: string): Quantity[] {
  return [...text.matchAll(QUANTITY)].map((match) => {
    const { currency, digits, word, scale, unit } = match.groups ?? {};
    const number = digits ?? word ?? '';
    const start = match.index + (currency?.length ?? 0);
    const words = `${word ?? ''} ${scale ?? ''}`.toLowerCase().split(/[-\s]/);
    const lead = Number(digits?.replace(/[,_]/g, '').replace('−', '-').replace('·', '.') ?? 0);
    return {
      span: { start: match.index, end: match.index + match[0].length },
      numberSpan: { start, end: start + number.length },
      amount: amountOf(lead, words),
      unit: CURRENCIES.find(({ dimension }) => currency?.startsWith(dimension)) ?? unitNamed(unit ?? ''),
    };
  });
}

/** 30 s equals 30000 ms. Where either has no unit, the numbers are compared as written. */
export function sameQuantity(a: Measure, b: Measure): boolean {
  if (!a.unit || !b.unit) return nearlyEqual(a.amount, b.amount);
  if (isRoundedConversion(a.amount, a.unit, b.amount, b.unit)) return true;
  const { sizes } = b.unit;
  return (
    a.unit.dimension === b.unit.dimension &&
    (a.unit === b.unit
      ? nearlyEqual(a.amount, b.amount)
      : a.unit.sizes.some((size) => sizes.some((other) => nearlyEqual(a.amount * size, b.amount * other))))
  );
}

/** Whether both measure the same kind of thing, so that unequal means different. Two bare numbers do. */
export function sameDimension(a: Measure, b: Measure): boolean {
  return a.unit?.dimension === b.unit?.dimension;
}

/** 330 metres are 1,083 feet: whoever converts a measurement rounds it, to the last digit that they give. */
function isRoundedConversion(a: number, unitA: Unit, b: number, unitB: Unit): boolean {
  if (unitA === unitB || unitA.dimension !== unitB.dimension || !/length|mass/.test(unitA.dimension))
    return false;
  const [sizeA, sizeB] = [unitA.sizes[0]!, unitB.sizes[0]!];
  const rounding = Math.max(lastPlace(a) * sizeA, lastPlace(b) * sizeB) / 2;
  return Math.abs(a * sizeA - b * sizeB) <= Math.min(rounding, MOST_ROUNDING * a * sizeA);
}

/** 10 for 330, and 0.1 for 3.1. */
export function lastPlace(amount: number): number {
  const [digits = '', exponent] = amount.toExponential().split('e');
  return 10 ** (Number(exponent) - (digits.split('.')[1]?.length ?? 0));
}

const MOST_ROUNDING = 0.04;

const nearlyEqual = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * Math.abs(a);

const CURRENCIES = (['$', '€', '£'] as const).map((dimension): Unit => ({ dimension, sizes: [1] }));

const SCALES: Readonly<Record<string, number>> = {
  k: 1e3,
  thousand: 1e3,
  million: 1e6,
  bn: 1e9,
  billion: 1e9,
  trillion: 1e12,
};
const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

/** `lead` is what stands before the words in digits. */
function amountOf(lead: number, words: readonly string[]): number {
  let [total, group] = [0, lead];
  for (const word of words) {
    if (word === 'hundred') group *= 100;
    else if (word in SCALES) [total, group] = [total + group * SCALES[word]!, 0];
    else if (TENS.includes(word)) group += (TENS.indexOf(word) + 2) * 10;
    else group += word === 'a' ? 1 : Math.max(0, SMALL.indexOf(word));
  }
  return total + group;
}

const DIGITS = String.raw`(?:(?<![^\s(=:\x60])[-−])?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:_\d{3})*)(?:[.·]\d+)?(?:e-?\d{1,2})?`;
const WORDS = `(?:${TENS.join('|')})(?:[- ](?:${SMALL.slice(1, 10).join('|')}))?|${SMALL.join('|')}`;
const LARGE = 'thousand|million|billion|trillion';
/** "Two hundred and five", but not the two numbers of "between two hundred and five hundred". */
const COMPOUND =
  String.raw`(?<!between )(?:a|${WORDS})(?:(?: hundred)? (?<place>hundred|${LARGE})` +
  String.raw`(?:(?<=hundred|thousand) and)? (?:${WORDS})(?![\p{L}-]| \k<place>)){1,6}`;
const QUANTITY = new RegExp(
  String.raw`(?<![\p{L}\p{N}_.]|\p{L}-)(?<currency>[$€£] ?)?(?:(?<digits>${DIGITS})|(?<word>${COMPOUND}|${WORDS})(?!\p{L}))` +
    String.raw`(?<scale>k|bn|(?:\shundred)?\s(?:${LARGE})|\shundred)?` +
    // "1990s" is a decade.
    String.raw`(?:(?!(?<=\b(?:1\d|20)\d0)s\b)[\s-]?(?<unit>${unitNames()
      .sort((a, b) => b.length - a.length)
      .join('|')}))?(?![\p{L}\p{N}_]|\.\d)`,
  'giu',
);
