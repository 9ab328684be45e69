import { casual } from 'chrono-node/en';
import type { Span } from '../core/places.js';

/** A date as far as it is given: "March 2019" has no day, and "5 March" no year. */
export interface DateMention {
  readonly span: Span;
  readonly year: number | null;
  readonly month: number | null;
  readonly day: number | null;
}

/** Dates with a month. One such as 01/02/2024, which has two readings, is left to the models. */
export function findDates(text: string): DateMention[] {
  if (!/\d/.test(text)) return [];
  return casual.parse(text, REFERENCE).flatMap(({ index, text: written, start, end }) => {
    const certain = (part: 'year' | 'month' | 'day'): number | null =>
      start.isCertain(part) ? start.get(part) : null;
    // The library also reads "may", "next year" and "3 days later".
    const isWrittenOut =
      /\d{4}-\d\d-\d\d/.test(written) || (/\p{Lu}\p{Ll}{2}/u.test(written) && /\d/.test(written));
    if (end || !isWrittenOut || start.tags().has('result/relativeDate') || certain('month') === null)
      return [];
    const span = { start: index + (/^on /i.exec(written)?.[0].length ?? 0), end: index + written.length };
    return [{ span, year: certain('year'), month: certain('month'), day: certain('day') }];
  });
}

/** No part of a date comes from it, and so none depends on the clock. */
const REFERENCE = new Date(2000, 0, 1);
