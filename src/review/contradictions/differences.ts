import { termsOf, wordsOf } from '../../language/terms.js';
import { findQuantities, sameDimension, sameQuantity, type Quantity } from '../../language/quantities.js';

/** In which details two sentences differ: each gives one that the other lacks. */
export interface Differences {
  readonly year: boolean;
  readonly number: boolean;
  readonly name: boolean;
  /** A detail of each stands next to the same word, as in "won by Voss" and "won by Lund". */
  readonly yearInPlace: boolean;
  readonly numberInPlace: boolean;
  readonly nameInPlace: boolean;
}

export function differences(a: string, b: string): Differences {
  const [ofA, ofB] = [detailsNotIn(a, b), detailsNotIn(b, a)];
  const some = <T>(first: readonly T[], second: readonly T[], test: (x: T, y: T) => boolean): boolean =>
    first.some((x) => second.some((y) => test(x, y)));
  const inPlace = (x: Place, y: Place): boolean => x.before === y.before || x.after === y.after;
  return {
    year: some(ofA.years, ofB.years, () => true),
    number: some(ofA.numbers, ofB.numbers, sameDimension),
    name: some(ofA.names, ofB.names, () => true),
    yearInPlace: some(ofA.years, ofB.years, inPlace),
    numberInPlace: some(ofA.numbers, ofB.numbers, (x, y) => sameDimension(x, y) && inPlace(x, y)),
    nameInPlace: some(ofA.names, ofB.names, (x, y) => x.before === y.before),
  };
}

interface Place {
  readonly before: string | undefined;
  readonly after: string | undefined;
}

function detailsNotIn(
  text: string,
  other: string,
): { years: Place[]; numbers: (Quantity & Place)[]; names: Place[] } {
  const placeOf = (start: number, end: number): Place => ({
    before: wordsOf(text.slice(0, start)).at(-1),
    after: termsOf(text.slice(end))[0] ?? text,
  });
  const [otherQuantities, otherTerms] = [findQuantities(other), new Set(termsOf(other))];
  const quantities = findQuantities(text)
    .filter((quantity) => !otherQuantities.some((same) => sameQuantity(quantity, same)))
    .map((quantity) => ({ ...quantity, ...placeOf(quantity.span.start, quantity.span.end) }));
  const isYear = ({ span }: Quantity): boolean => /^(?:1\d|20)\d\d$/.test(text.slice(span.start, span.end));
  const isStrange = (terms: readonly string[]): boolean =>
    terms.length > 0 && !terms.some((term) => otherTerms.has(term));
  return {
    years: quantities.filter(isYear),
    numbers: quantities.filter(
      (quantity) => !isYear(quantity) && !/^one$/i.test(text.slice(quantity.span.start, quantity.span.end)),
    ),
    names: [...text.matchAll(/(?<!^|\p{L})\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)*/gu)]
      .filter(([name]) => isStrange(termsOf(name)))
      .map((match) => placeOf(match.index, match.index + match[0].length)),
  };
}

/** Both tell of something that happens to a subject once, so that two dates or places for it cannot both hold. */
export function shareUniqueEvent(a: string, b: string): boolean {
  return UNIQUE_EVENTS.some((event) => event.test(a) && event.test(b));
}

const UNIQUE_EVENTS = [
  'born|birth|son of|daughter of',
  'died|death|passed away|killed|buried',
  'founded|established|built|constructed|opened|completed',
  'located|situated|headquarter|based in',
  'held|took place',
  'married',
  'directed by|produced by|written by|created by|designed by',
  'premiered|aired|published in|launched',
  'first|debut|began|started|joined',
  'immigrated|emigrated|succeeded|graduated|retired|resigned',
  'final\\b|gold',
].map((words) => new RegExp(`\\b(?:${words})`, 'i'));
