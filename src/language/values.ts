import type { Span } from '../core/places.js';
import { findDates, type DateMention } from './dates.js';
import { has } from './grammar.js';
import { findQuantities, lastPlace, type Quantity } from './quantities.js';
import { tag } from './tagger.js';

/** A quantity or a date, with the words that loosen it, as in "more than 20 km" or "before 1940". */
export type Value = Bounded &
  (
    | { readonly kind: 'quantity'; readonly quantity: Quantity; readonly place: number }
    | { readonly kind: 'date'; readonly date: DateMention }
  );

interface Bounded {
  readonly span: Span;
  readonly bound: 'exact' | 'about' | 'above' | 'below';
  /** "More than 20" leaves 20 out, and "at least 20" does not. */
  readonly isStrict: boolean;
}

/** `open`: they may both hold, as "in 2019" and "on 5 March 2019" do, but the given one does not settle it. */
export type Agreement = 'same' | 'different' | 'open';

/** In order of appearance. */
export function findValues(text: string): Value[] {
  const dates = findDates(text);
  const isInDate = ({ span }: Quantity): boolean =>
    dates.some((date) => date.span.start < span.end && span.start < date.span.end);
  const quantities = findQuantities(text).filter((quantity) => !isInDate(quantity));
  const written = ({ span }: Quantity): string => text.slice(span.start, span.end);
  const isYear = (quantity: Quantity): boolean => /^(?:1\d|20)\d\d$/.test(written(quantity));
  const years = quantities
    .filter(isYear)
    .map(({ span, amount }): DateMention => ({ span, year: amount, month: null, day: null }));
  return [
    ...[...dates, ...years].map((date): Value => ({
      kind: 'date',
      date,
      ...withBound(text, date.span, DATE_BOUND),
    })),
    ...quantities
      // "One" is mostly a pronoun.
      .filter((quantity) => !isYear(quantity) && written(quantity).toLowerCase() !== 'one')
      .map((quantity): Value => ({
        kind: 'quantity',
        quantity,
        place: placeOf(quantity, text),
        ...withBound(text, quantity.span, BOUND),
      })),
  ].sort((a, b) => a.span.start - b.span.start);
}

/** The place to which a number may have been rounded: 100 for "300 seats", 1 for "port 8000", and 0.1 for "2.0". */
function placeOf({ amount, span }: Quantity, text: string): number {
  const written = text.slice(span.start, span.end);
  const decimals = /^[\d,]+\.(\d+)$/.exec(written)?.[1];
  if (decimals) return 10 ** -decimals.length;
  const place = lastPlace(amount);
  if (place <= 1) return place;
  // Below 100, a whole number that ends in 0 is as exact as any other.
  return Math.abs(amount) < 100 || (/^\d+$/.test(written) && !countsSomething(span, text)) ? 1 : place;
}

/** Unlike a number that names something, as in "room 200" or "a 400 error". */
function countsSomething({ start, end }: Span, text: string): boolean {
  const tokens = tag(text);
  const [before, after] = [
    tokens.findLast((token) => token.end <= start),
    tokens.find((token) => token.start >= end),
  ];
  const isNamed = has(before, 'NOUN', 'PROPN') || before?.lemma === 'a';
  return !isNamed && (has(after, 'NOUN', 'PROPN', 'ADJ', 'VERB') || after?.lemma === 'of');
}

/** What follows for a claimed value from a given one, if both measure the same thing. Null where they cannot. */
export function compareValues(claimed: Value, given: Value): Agreement | null {
  if (claimed.kind === 'date' && given.kind === 'date') return compareDates(claimed, given);
  if (claimed.kind === 'date' || given.kind === 'date') return null;
  const [unit, otherUnit] = [claimed.quantity.unit, given.quantity.unit];
  if (unit?.dimension !== otherUnit?.dimension) {
    // The first number of "4 to 7%" has no unit of its own.
    return !(unit && otherUnit) && claimed.quantity.amount === given.quantity.amount ? 'same' : null;
  }
  // 3.1 does not settle 3.10, which may be another version.
  const isCoarser = claimed.place < given.place && given.place < 1;
  if (!unit && isCoarser && claimed.quantity.amount === given.quantity.amount) return 'open';
  const readings = (unit?.sizes ?? [1]).flatMap((size, at) =>
    (unit === otherUnit ? [size] : otherUnit!.sizes).map((otherSize) => {
      const [own, other] = [rangeOf(claimed, unit?.sizes[at] ?? 1), rangeOf(given, otherSize)];
      const agreement = compareRanges(own, other);
      // 512 MB rounds to 1 GB, and yet is not what a writer means by it. A temperature has no such proportions.
      const isConverted =
        unit !== otherUnit && claimed.bound === 'exact' && unit!.dimension !== 'temperature';
      const isFar = Math.abs(own.tight[0] - other.tight[0]) > ABOUT * Math.abs(own.tight[0]);
      return agreement === 'same' && isConverted && isFar ? 'open' : agreement;
    }),
  );
  return (['same', 'open'] as const).find((agreement) => readings.includes(agreement)) ?? 'different';
}

/** `loose` is all that the words allow, rounding included, and `tight` is what they give. */
interface Extent {
  readonly loose: readonly [low: number, high: number];
  readonly tight: readonly [low: number, high: number];
}

function compareRanges({ loose: [low, high] }: Extent, given: Extent): Agreement {
  if (low <= given.tight[0] && given.tight[1] <= high) return 'same';
  return given.loose[1] <= low || high <= given.loose[0] ? 'different' : 'open';
}

/** A round number stands for its neighbours, but not for those more than this share away. */
const MOST_ROUNDING = 0.035;
const ABOUT = 0.1;

function rangeOf(value: Extract<Value, { kind: 'quantity' }>, size: number): Extent {
  const {
    quantity: { amount, unit },
    place,
    bound,
  } = value;
  const rounding = Math.min(
    place / 2,
    Math.max(MOST_ROUNDING * Math.abs(amount), place <= 1 ? place / 2 : 0),
  );
  const slack = bound === 'about' ? Math.max(rounding, ABOUT * Math.abs(amount)) : rounding;
  return extent(amount * size + (unit?.zero ?? 0), slack * size, value);
}

function extent(centre: number, slack: number, { bound, isStrict }: Bounded): Extent {
  const gap = isStrict ? 1e-9 * (Math.abs(centre) || 1) : 0;
  if (bound === 'above') return { loose: [centre + gap, Infinity], tight: [centre + gap, Infinity] };
  if (bound === 'below') return { loose: [-Infinity, centre - gap], tight: [-Infinity, centre - gap] };
  return { loose: [centre - slack, centre + slack], tight: [centre, centre] };
}

const ABOUT_YEARS = 3;

/** Only the parts that both give are compared. */
function compareDates(
  claimed: Extract<Value, { kind: 'date' }>,
  given: Extract<Value, { kind: 'date' }>,
): Agreement | null {
  const parts = (['year', 'month', 'day'] as const).filter((part) => claimed.date[part] !== null);
  const shared = parts.filter((part) => given.date[part] !== null);
  if (shared.length === 0) return null;
  const extentOf = (value: typeof claimed): Extent => {
    const { date, bound } = value;
    const ordinal = shared.reduce((sum, part) => sum * 100 + date[part]!, 0);
    return extent(ordinal, bound === 'about' ? ABOUT_YEARS * 100 ** (shared.length - 1) : 0.5, value);
  };
  const agreement = compareRanges(extentOf(claimed), extentOf(given));
  return agreement === 'same' && shared.length < parts.length ? 'open' : agreement;
}

const BOUND =
  /\b(?:(?<about>about|around|some|roughly|approximately|nearly|almost|close to|an estimated)|(?<above>(?:more|greater|higher) than|over|above|at least|upwards of)|(?<below>(?:less|fewer|lower) than|under|below|at most|up to|within)) $/i;
const DATE_BOUND = /\b(?:(?<about>about|around|circa|c\.)|(?<above>after)|(?<below>before|prior to)) $/i;
const INCLUSIVE = /^(?:at |up|within)/i;
const LONGEST_BOUND = 16;

function withBound(text: string, { start, end }: Span, words: RegExp): Bounded {
  const match = words.exec(text.slice(Math.max(0, start - LONGEST_BOUND), start));
  const [bound, word] = Object.entries(match?.groups ?? {}).find(([, word]) => word) ?? ['exact'];
  const isStrict = (bound === 'above' || bound === 'below') && !INCLUSIVE.test(word!);
  return {
    span: { start: start - (match?.[0].length ?? 0), end },
    bound: bound as Bounded['bound'],
    isStrict,
  };
}
