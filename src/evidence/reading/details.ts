import { splitAtSubject } from '../../language/grammar.js';
import { findQuantities, sameDimension, sameQuantity } from '../../language/quantities.js';
import { coverage, termsOf, wordsOf } from '../../language/terms.js';
import { piecesOf } from './windows.js';
import { tellOfSiblings } from './siblings.js';

/** What can be compared exactly, where the verifier often overlooks one changed word. */
export interface Details {
  /** The assertion gives a number that the text has nowhere. */
  readonly strangeNumber: boolean;
  /** And the window gives another of the same kind. */
  readonly changedNumber: boolean;
  /** The two measure in units that are not converted here, such as Celsius and Fahrenheit. */
  readonly otherUnit: boolean;
  /** It names somebody or something that the text never names. */
  readonly strangeName: boolean;
  /** The window has it word for word. */
  readonly isQuoted: boolean;
  /** The text never has its first term. */
  readonly lacksSubject: boolean;
  /** The window tells of another thing of the same kind. */
  readonly isAboutSibling: boolean;
  /** The share of its terms that the whole text has. Numbers are no terms. */
  readonly textCoverage: number;
  /** The same for the window's nearest sentence, which may leave the subject to its neighbours. */
  readonly sentenceCoverage: number;
  /** The terms that this sentence lacks. */
  readonly missingTerms: number;
  /** The share of the window's terms that the assertion has. */
  readonly windowShare: number;
}

/** Reads `text` once, and returns the comparison of an assertion with it and with a window of it. */
export function detailsAgainst(text: string): (assertion: string, window: string) => Details {
  const terms = new Set(termsOf(text));
  const quantities = findQuantities(text);
  const wordTerms = (words: string): string[] => termsOf(words).filter((term) => !/^\d/.test(term));
  return (assertion, window) => {
    const asserted = wordTerms(assertion);
    const inWindow = new Set(wordTerms(window));
    const absent = asserted.filter((term) => !inWindow.has(term) && !terms.has(term));
    const subject = wordTerms(splitAtSubject(assertion).subject).filter((term) => inWindow.has(term));
    const sentences = piecesOf(window);
    const missingTerms = Math.min(
      asserted.length,
      ...sentences.map(
        ({ terms }) => asserted.filter((term) => !terms.has(term) && !subject.includes(term)).length,
      ),
    );
    const strange = findQuantities(assertion).filter(
      (quantity) =>
        quantity.amount !== 1 &&
        !BOUND.test(assertion.slice(0, quantity.span.start)) &&
        !quantities.some((other) => sameQuantity(quantity, other)) &&
        !terms.has(assertion.slice(quantity.numberSpan.start, quantity.numberSpan.end)),
    );
    return {
      strangeNumber: strange.length > 0,
      changedNumber: findQuantities(window).some((other) => strange.some((one) => sameDimension(one, other))),
      otherUnit: strange.length > 0 && RIVAL_UNITS.some((units) => differInUnit(units, assertion, window)),
      strangeName: (assertion.match(NAME) ?? []).some((name) => coverage(termsOf(name), terms) === 0),
      isQuoted: ` ${wordsOf(window).join(' ')} `.includes(` ${wordsOf(assertion).join(' ')} `),
      lacksSubject: absent.includes(asserted[0] ?? ''),
      isAboutSibling: sentences.some(({ text }) => tellOfSiblings(assertion, text)),
      sentenceCoverage: 1 - missingTerms / (asserted.length || 1),
      textCoverage: 1 - absent.length / (asserted.length || 1),
      missingTerms,
      windowShare: coverage([...inWindow], new Set(asserted)),
    };
  };
}

/** Spells quantities in the window as the assertion does, since the verifier cannot convert units. */
export function inUnitsOf(assertion: string, window: string): string {
  const asserted = findQuantities(assertion).filter(({ unit }) => unit);
  return findQuantities(window).reduceRight((text, quantity) => {
    const equal = asserted.find((other) => quantity.unit && sameQuantity(other, quantity));
    if (!equal || equal.unit === quantity.unit) return text;
    const wording = assertion.slice(equal.span.start, equal.span.end);
    return text.slice(0, quantity.span.start) + wording + text.slice(quantity.span.end);
  }, window);
}

function differInUnit(units: readonly RegExp[], assertion: string, window: string): boolean {
  const used = units.filter((unit) => unit.test(window));
  return (
    used.length > 0 &&
    units.some((unit) => unit.test(assertion)) &&
    !used.some((unit) => unit.test(assertion))
  );
}

const RIVAL_UNITS = [
  [/° ?C\b|celsius|centigrade/i, /° ?F\b|fahrenheit/i, /\d ?K\b|\bkelvins?\b/],
  [/\$|\bdollars?\b|USD/, /€|\beuros?\b|EUR/, /£|\bpounds?\b|GBP/, /¥|\byen\b|JPY/],
  [/\bkg\b|kilograms?|\btonnes?\b/, /\bpounds?\b/, /\bounces?\b/, /\btons?\b/],
  [/\blit(?:re|er)s?\b/, /\bgallons?\b/],
  [/\bhectares?\b/, /\bacres?\b/, /km²|km2|square kilomet/, /\bsq mi\b|square miles?/],
  [/km\/h|\bkph\b/, /\bmph\b/, /\bknots?\b/, /m\/s/],
];

const BOUND = /\b(?:than|over|under|about|around|nearly|almost|roughly|least|most|before|after) $/i;
/** Capitalised words, unless they open the assertion, where the text may well say "she" or "it". */
const NAME = /(?<=(?:^|\s)\p{Ll}\S* )\p{Lu}[\p{L}]+(?: \p{Lu}\p{L}+)*/gu;
