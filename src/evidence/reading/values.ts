import { compareValues, findValues, type Agreement, type Value } from '../../language/values.js';

/** A statement's quantities and dates, held against those of some passages. */
export interface ValueMatch {
  /** The statement, with each value that a passage has too spelled as there. The verifier cannot convert or round. */
  readonly wording: string;
  /** Whether it gives a value that no passage has. */
  readonly isMissing: boolean;
  readonly swaps: readonly Swap[];
}

/**
 * The wording with a passage's value in place of one of its own. If the passages entail that, the two values measure
 * the same thing, and `agreement` is exact.
 */
export interface Swap {
  readonly wording: string;
  readonly agreement: Agreement;
  /** The passage that has the value. */
  readonly text: string;
}

const MOST_SWAPS = 3;

/** `texts` has the nearest first. */
export function matchValues(statement: string, texts: readonly string[]): ValueMatch {
  const claimed = findValues(statement);
  if (claimed.length === 0) return { wording: statement, isMissing: false, swaps: [] };
  const given = [...new Set(texts)].flatMap((text) =>
    findValues(text).map((value) => ({ value, text, written: writtenIn(text, value) })),
  );
  const spellings = new Map<Value, string>();
  const open: Value[] = [];
  for (const value of claimed) {
    const equal = given.filter((other) => compareValues(value, other.value) === 'same');
    if (
      equal.some(({ written }) => written.toLowerCase().includes(writtenIn(statement, value).toLowerCase()))
    )
      continue;
    // Any larger number fits "more than 20", so that has to be settled like one that differs.
    if (!equal[0] || value.bound === 'above' || value.bound === 'below') open.push(value);
    else {
      // In "500 yen" the unit is one that we do not know, so the verifier must still see that of "$500".
      const alike = equal.find((other) => hasUnit(other.value) === hasUnit(value));
      if (alike) spellings.set(value, alike.written);
    }
  }
  const reworded = (changes: ReadonlyMap<Value, string>): string =>
    claimed.reduceRight((text, value) => {
      const change = changes.get(value);
      return change === undefined
        ? text
        : text.slice(0, value.span.start) + change + text.slice(value.span.end);
    }, statement);

  const spare = given.filter(
    (other) =>
      !claimed.some((value) => !open.includes(value) && compareValues(value, other.value) === 'same'),
  );
  const swaps = spare.flatMap(({ value: other, text, written }) =>
    open.flatMap((value): Swap[] => {
      const agreement = compareValues(value, other);
      if (agreement === null) return [];
      const to = inPlaceOf(value, other, written);
      const wording = reworded(new Map([...spellings, [value, to ?? written]]));
      return [{ wording, agreement, text }];
    }),
  );
  return {
    wording: reworded(spellings),
    isMissing: open.some((value) => !given.some((other) => compareValues(value, other.value) === 'same')),
    swaps: swaps
      .filter(({ wording }, at) => swaps.findIndex((other) => other.wording === wording) === at)
      .slice(0, MOST_SWAPS),
  };
}

const hasUnit = (value: Value): boolean => value.kind === 'quantity' && value.quantity.unit !== null;

const writtenIn = (text: string, { span }: Value): string => text.slice(span.start, span.end);

/** `other` as it would stand for `value`. Null where it would not fit, as a day does not after "in". */
export function inPlaceOf(value: Value, other: Value, written: string): string | null {
  if (value.kind === 'quantity' || other.kind === 'quantity') return written;
  if (value.bound !== 'exact' || other.bound !== 'exact') return null;
  if (value.date.month === null) return String(other.date.year);
  const isAsFull = (['year', 'day'] as const).every(
    (part) => (value.date[part] === null) === (other.date[part] === null),
  );
  return isAsFull && other.date.month !== null ? written : null;
}
