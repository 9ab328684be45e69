import { casual, type ParsedResult } from 'chrono-node/en';
import type { Span } from '../core/places.js';

/** A date as far as it is given: "March 2019" has no day, and "5 March" no year. */
export interface DateMention {
  readonly span: Span;
  readonly year: number | null;
  readonly month: number | null;
  readonly day: number | null;
}

/** The library takes a tenth of a second to start, which a bare year or count need not wait for. */
const MAY_HAVE_MONTH = /jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d[-/.]\d|\d{4}\s\d\d?\s\d/i;

/** Dates with a month. One such as 01/02/2024, which has two readings, is left to the models. */
export function findDates(text: string): DateMention[] {
  if (!/\d/.test(text) || !MAY_HAVE_MONTH.test(text)) return [];
  let later: ParsedResult[] | undefined;
  return casual.parse(text, REFERENCE).flatMap(({ index, text: written, start, end }) => {
    const date = certainParts(start);
    // The library also reads "may", "next year" and "3 days later".
    const isWrittenOut =
      /\d{4}-\d\d-\d\d/.test(written) || (/\p{Lu}\p{Ll}{2}/u.test(written) && /\d/.test(written));
    if (end || !isWrittenOut || start.tags().has('result/relativeDate') || date.month === null) return [];
    // "Today at 5pm" takes its date from the day on which it is read.
    if (
      !(later ??= casual.parse(text, LATER_REFERENCE)).some(
        (other) => other.index === index && gives(other, date),
      )
    )
      return [];
    const span =
      start.isCertain('hour') || start.isCertain('weekday')
        ? dateWithin(written, date)
        : { start: /^on /i.exec(written)?.[0].length ?? 0, end: written.length };
    return [{ span: { start: index + span.start, end: index + span.end }, ...date }];
  });
}

type Parts = Omit<DateMention, 'span'>;

function certainParts(parsed: ParsedResult['start']): Parts {
  const certain = (part: keyof Parts): number | null => (parsed.isCertain(part) ? parsed.get(part) : null);
  return { year: certain('year'), month: certain('month'), day: certain('day') };
}

function gives({ start }: ParsedResult, { year, month, day }: Parts): boolean {
  const parts = certainParts(start);
  return parts.year === year && parts.month === month && parts.day === day;
}

/** The fewest words that still give the date. A time or a weekday is not compared, and so must not pass as part of it. */
function dateWithin(written: string, date: Parts): Span {
  const words = [...written.matchAll(/\d+(?:st|nd|rd|th)?|\p{L}+/gu)];
  const spanOf = (first: number, last: number): Span => ({
    start: words[first]!.index,
    end: words[last]!.index + words[last]![0].length,
  });
  const givesDate = ({ start, end }: Span): boolean =>
    casual.parse(written.slice(start, end), REFERENCE).some((result) => gives(result, date));
  const last = words.findIndex((_, at) => givesDate(spanOf(0, at)));
  const first = words.findLastIndex((_, at) => at <= last && givesDate(spanOf(at, last)));
  return first < 0 ? { start: 0, end: written.length } : spanOf(first, last);
}

/** A date counts only where it is the same from both days, so none depends on them or on the clock. */
const REFERENCE = new Date(2000, 0, 1);
const LATER_REFERENCE = new Date(2004, 6, 15);
