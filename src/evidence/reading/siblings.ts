import { splitAtSubject } from '../../language/grammar.js';
import { termsOf } from '../../language/terms.js';

/**
 * Whether two sentences tell of two things of one kind: "Mount Fuji" and "Mount Everest", or "the maximum upload
 * size" and "the maximum download size". The verifier takes them for one thing, and so finds a contradiction.
 */
export function tellOfSiblings(first: string, second: string): boolean {
  const subject = splitAtSubject(first).subject;
  const [a, b] = [termsOf(subject), termsOf(splitAtSubject(second).subject)];
  const differing = a.flatMap((term, index) => (term === b[index] ? [] : [index]));
  if (a.length < 2 || a.length !== b.length || differing.length !== 1) return false;
  // A common noun at the end may be a mere synonym: "the free tier", "the free plan".
  return differing[0]! < a.length - 1 || /[\p{Lu}\d]\S*$/u.test(subject);
}
