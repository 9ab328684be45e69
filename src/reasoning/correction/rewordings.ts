import { partsOf } from '../../claims/parts.js';
import type { Span } from '../../core/places.js';
import { inPlaceOf } from '../../evidence/reading/values.js';
import { mainClause, splitAtSubject } from '../../language/grammar.js';
import { termsOf } from '../../language/terms.js';
import { compareValues, findValues, type Value } from '../../language/values.js';
import { findNames } from './names.js';

export interface Rewording {
  readonly kind: 'value' | 'name';
  readonly text: string;
}

/** The claim with one of its values or names replaced by one of the witness's. Its subject, and all else, stays. */
export function rewordingsOf(claim: string, witness: string): Rewording[] {
  const subjects = [claim, ...partsOf(claim)].map((part) => splitAtSubject(part).subject);
  const reword = (kind: Rewording['kind'], { span, text }: Replacement): Rewording[] => {
    const reworded = replaced(claim, span, text);
    return reworded === null ? [] : [{ kind, text: reworded }];
  };
  // Without a subject, there is no telling which name the sentence is about.
  const names = subjects.includes('') ? [] : otherNames(claim, witness, subjects);
  const all = [
    ...otherValues(claim, witness, subjects).flatMap((other) => reword('value', other)),
    ...names.flatMap((other) => reword('name', other)),
  ];
  return [...new Map(all.map((rewording) => [rewording.text, rewording])).values()];
}

interface Replacement {
  readonly span: Span;
  readonly text: string;
}

const wordsAt = (text: string, { start, end }: Span): string => text.slice(start, end);

function otherValues(claim: string, witness: string, subjects: readonly string[]): Replacement[] {
  const [claimed, given] = [findValues(claim), findValues(witness)];
  const isShared = (own: Value, other: Value): boolean => compareValues(own, other) === 'same';
  // "Apollo 13" names the subject, and "Six doors" counts it.
  const isInSubject = ({ span, kind }: Value): boolean =>
    subjects.some((subject) => {
      const start = claim.indexOf(subject);
      const isCount = span.start === start && kind === 'quantity' && /^ \p{Ll}/u.test(claim.slice(span.end));
      return start >= 0 && start <= span.start && span.end <= start + subject.length && !isCount;
    });
  const spare = given.filter(
    (other) => !isDecade(witness, other) && !claimed.some((own) => isShared(own, other)),
  );
  return claimed
    .filter((own) => !isInSubject(own) && !isDecade(claim, own))
    .flatMap((own) =>
      spare.flatMap((other) => {
        if (compareValues(own, other) !== 'different' || isOne(own) !== isOne(other)) return [];
        const text = inPlaceOf(own, other, wordsAt(witness, other.span));
        // "A 20-year career" has no words for "played for 22 years".
        if (text === null || isCompound(text) !== isCompound(wordsAt(claim, own.span))) return [];
        // A capital belongs to the place in the sentence, unless it is a month's.
        const hasCapital = own.kind === 'date' || own.span.start === 0;
        const first = hasCapital ? text.charAt(0).toUpperCase() : text.charAt(0).toLowerCase();
        return { span: own.span, text: /^\p{L}\p{Ll}/u.test(text) ? first + text.slice(1) : text };
      }),
    );
}

const isDecade = (text: string, { span }: Value): boolean => /^['’]?s\b/.test(text.slice(span.end));

const isCompound = (words: string): boolean => /(?<!ty)-\p{L}+$/u.test(words);

/** The noun after it would have to change too. */
const isOne = (value: Value): boolean =>
  value.kind === 'quantity' && value.quantity.amount === 1 && value.quantity.unit === null;

function otherNames(claim: string, witness: string, subjects: readonly string[]): Replacement[] {
  const isIn = (text: string, name: string): boolean => {
    const present = termsOf(text);
    return termsOf(name).every((term) => present.includes(term));
  };
  const spare = findNames(witness).filter(({ name }) => !isIn(claim, name));
  // Before the verb, a name says who or what the sentence is about, in its subject or beside it.
  const verb = mainClause(claim).predicate[0]?.start ?? Infinity;
  return findNames(claim)
    .filter(({ span, isModifier }) => span.start > verb || isModifier)
    .filter(({ name }) => !isIn(witness, name) && !subjects.some((subject) => isIn(subject, name)))
    .flatMap(({ span, isModifier, isComplement, takesThe }) =>
      spare.flatMap((other) => {
        const hasThe = wordsAt(witness, other.span) !== other.name;
        const fits = other.isModifier ? isModifier || isComplement : !isModifier;
        if (!fits || (hasThe && !takesThe)) return [];
        const the = claim.startsWith('The ', span.start) ? 'The ' : 'the ';
        return { span, text: (hasThe ? the : '') + other.name };
      }),
    );
}

/** Null where an "a" stands before it, and the spelling does not tell whether that must become "an". */
function replaced(claim: string, { start, end }: Span, text: string): string | null {
  // The full stop of "U.S." may end the sentence too.
  const rest = end === claim.length && claim.endsWith('.') ? '.' : claim.slice(end);
  const [before, after] = [claim.slice(0, start), text.endsWith('.') && rest === '.' ? text : text + rest];
  const article = /(?<![\p{L}\p{N}'’-])(a)n? $/iu.exec(before);
  if (!article) return before + after;
  if (/^(?:u|eu|h[eo]|one|1[18])/i.test(text) || /^\p{Lu}[\p{Lu}.]/u.test(text)) return null;
  return `${before.slice(0, article.index)}${article[1]}${/^[aeio8]/i.test(text) ? 'n' : ''} ${after}`;
}
