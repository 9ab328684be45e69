import { termsOf } from '../../language/terms.js';
import { sameDimension, sameQuantity, type Measure } from '../../language/quantities.js';
import { readingOf, type Reading } from './software-reading.js';
import type { Statement } from './statement.js';

/**
 * Documentation is full of parallel sentences about different options, cases and examples. So two of them are
 * suspects only if they say the same of the same thing, except for one quantity, one value or one denial.
 */
export function clashesInSoftware(first: Statement, second: Statement): boolean {
  const [a, b] = [readingOf(first), readingOf(second)];
  if (a.isExample || b.isExample || a.conditions !== b.conditions || a.bound !== b.bound) return false;
  if (!haveOneSubject(a, b)) return false;
  const [ownA, ownB] = [lacking(b, a.terms).length, lacking(a, b.terms).length];
  const shared = a.terms.size - ownA;
  if (a.value && b.value && a.frame === b.frame) {
    return differInOneQuantity(a, b) || !termsOf(a.value).some((term) => termsOf(b.value).includes(term));
  }
  // "Calls are synchronous" and "Calls are asynchronous": whether two words exclude each other is for the verifier.
  if (
    a.quality &&
    b.quality &&
    ownA === 1 &&
    ownB === 1 &&
    !a.terms.has(b.quality) &&
    !b.terms.has(a.quality)
  ) {
    return shared > 0 && a.denials === b.denials;
  }
  const isQualified = lacking(b, a.qualifiers).length > 0 && lacking(a, b.qualifiers).length > 0;
  if (isQualified || lacking(b, a.cases).length + lacking(a, b.cases).length > 0) return false;
  if (differInOneQuantity(a, b))
    return Math.min(ownA, ownB) <= shared && Math.max(ownA, ownB) <= 2 * shared + 1;
  const strangeSubjects = lacking(b, a.subject).length + lacking(a, b.subject).length;
  return a.denials % 2 !== b.denials % 2 && strangeSubjects === 0 && ownA + ownB < Math.min(shared, 3);
}

function haveOneSubject(a: Reading, b: Reading): boolean {
  if (lacking(b, a.subject).length > 0 && lacking(a, b.subject).length > 0) return false;
  if (a.subject.length + b.subject.length > 0) return true;
  // "Defaults to 3" is about whatever its paragraph is about, but "The limit" is the document's one limit.
  return a.isSelfContained && b.isSelfContained;
}

function differInOneQuantity(a: Reading, b: Reading): boolean {
  const own = (one: Reading, other: Reading): Measure[] =>
    one.quantities.filter((quantity) => !other.quantities.some((same) => sameQuantity(quantity, same)));
  const [[ofA, ...moreOfA], [ofB, ...moreOfB]] = [own(a, b), own(b, a)];
  // Two differences are two cases: "1 worker takes 10 s", "4 workers take 3 s".
  return !!ofA && !!ofB && moreOfA.length + moreOfB.length === 0 && sameDimension(ofA, ofB);
}

const lacking = (reading: Reading, terms: Iterable<string>): string[] =>
  [...terms].filter((term) => !reading.terms.has(term));
