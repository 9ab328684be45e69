import type { Span } from '../core/places.js';
import { findDates, type DateMention } from './dates.js';
import { findQuantities, lastPlace, type Quantity } from './quantities.js';

/** A quantity or a date, with the words that loosen it, as in "more than 20 km" or "before 1940". */
export type Value = { readonly span: Span; readonly bound: Bound } & (
  | { readonly kind: 'quantity'; readonly quantity: Quantity }
  | { readonly kind: 'date'; readonly date: DateMention }
);

type Bound = 'exact' | 'about' | 'above' | 'below';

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
      .map((quantity): Value => ({ kind: 'quantity', quantity, ...withBound(text, quantity.span, BOUND) })),
  ].sort((a, b) => a.span.start - b.span.start);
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
  const readings = (unit?.sizes ?? [1]).flatMap((size, at) =>
    (unit === otherUnit ? [size] : otherUnit!.sizes).map((otherSize) =>
      compareRanges(rangeOf(claimed, unit?.sizes[at] ?? 1), rangeOf(given, otherSize)),
    ),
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

function rangeOf({ quantity, bound }: Extract<Value, { kind: 'quantity' }>, size: number): Extent {
  const { amount, unit } = quantity;
  // Below 100, a whole number that ends in 0 is as exact as any other.
  const place = Math.abs(amount) < 100 ? Math.min(1, lastPlace(amount)) : lastPlace(amount);
  const rounding = Math.min(
    place / 2,
    Math.max(MOST_ROUNDING * Math.abs(amount), place <= 1 ? place / 2 : 0),
  );
  const slack = bound === 'about' ? Math.max(rounding, ABOUT * Math.abs(amount)) : rounding;
  return extent(amount * size + (unit?.zero ?? 0), slack * size, bound);
}

function extent(centre: number, slack: number, bound: Bound): Extent {
  if (bound === 'above') return { loose: [centre, Infinity], tight: [centre, Infinity] };
  if (bound === 'below') return { loose: [-Infinity, centre], tight: [-Infinity, centre] };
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
  const extentOf = ({ date, bound }: typeof claimed): Extent => {
    const ordinal = shared.reduce((sum, part) => sum * 100 + date[part]!, 0);
    return extent(ordinal, bound === 'about' ? ABOUT_YEARS * 100 ** (shared.length - 1) : 0.5, bound);
  };
  const agreement = compareRanges(extentOf(claimed), extentOf(given));
  return agreement === 'same' && shared.length < parts.length ? 'open' : agreement;
}

const BOUND =
  /\b(?:(?<about>about|around|some|roughly|approximately|nearly|almost|close to|an estimated)|(?<above>(?:more|greater|higher) than|over|above|at least|upwards of)|(?<below>(?:less|fewer|lower) than|under|below|at most|up to|within)) $/i;
const DATE_BOUND = /\b(?:(?<about>about|around|circa|c\.)|(?<above>after)|(?<below>before|prior to)) $/i;
const LONGEST_BOUND = 16;

function withBound(text: string, { start, end }: Span, words: RegExp): { span: Span; bound: Bound } {
  const match = words.exec(text.slice(Math.max(0, start - LONGEST_BOUND), start));
  const [bound] = Object.entries(match?.groups ?? {}).find(([, word]) => word) ?? ['exact'];
  return { span: { start: start - (match?.[0].length ?? 0), end }, bound: bound as Bound };
}
