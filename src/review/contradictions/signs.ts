import { termsOf } from '../../language/terms.js';
import { logit, sigmoid } from '../../core/odds.js';
import type { PairScores } from '../../core/ports.js';
import { differences, shareUniqueEvent } from './differences.js';

/** Log-odds for each sign. `npm run bench -- contradictions DATA --fit` prints them. */
export const WEIGHTS = {
  always: -0.63,
  weakerContradiction: 0.1,
  strongerContradiction: 0.2,
  entailment: -0.05,
  sharedWords: 0.53,
  sharedPhrases: 0.73,
  length: -0.72,
  yearInPlace: 0.26,
  number: 0.62,
  numberInPlace: 0.89,
  nameInPlace: 0.43,
  uniqueEvent: 0.71,
  openLists: -1.16,
  manyValued: -0.61,
  otherWorks: -0.71,
};

export type Signs = Readonly<Record<keyof typeof WEIGHTS, number>>;

/** That two sentences of running text, about one subject, contradict each other. */
export function probabilityOf(signs: Signs, weights: Signs = WEIGHTS): number {
  const names = Object.keys(weights) as (keyof Signs)[];
  return sigmoid(names.reduce((sum, name) => sum + weights[name] * signs[name], 0));
}

/** The verifier's readings both ways, and what tells a real clash from two facts that merely differ. */
export function signsOf(a: string, b: string, scores: readonly PairScores[]): Signs {
  const contradictions = scores.map(({ contradict }) => logit(contradict));
  const [termsA, termsB] = [termsOf(a), termsOf(b)];
  const shared = (first: readonly string[], second: readonly string[]): number =>
    Math.log(1 + new Set(first.filter((term) => second.includes(term))).size);
  const phrases = (terms: readonly string[]): string[] =>
    terms.slice(1).map((term, index) => `${terms[index]} ${term}`);
  const inBoth = (pattern: RegExp): number => Number(pattern.test(a) && pattern.test(b));
  const { yearInPlace, number, numberInPlace, nameInPlace } = differences(a, b);
  const [worksA, worksB] = [worksIn(a), worksIn(b)];
  return {
    always: 1,
    weakerContradiction: Math.min(...contradictions),
    strongerContradiction: Math.max(...contradictions),
    entailment: Math.max(...scores.map(({ entail }) => logit(entail))),
    sharedWords: shared(termsOf(a.replace(/(?<!^)\p{Lu}\S*/gu, '')), termsB),
    sharedPhrases: shared(phrases(termsA), phrases(termsB)),
    length: Math.log(1 + termsA.length + termsB.length),
    yearInPlace: Number(yearInPlace),
    number: Number(number),
    numberInPlace: Number(numberInPlace),
    nameInPlace: Number(nameInPlace),
    uniqueEvent: Number(shareUniqueEvent(a, b)),
    openLists: inBoth(/\b(?:also|includ\w+|such as|several|many|numerous|various|among|one of|some of)\b/i),
    manyValued: inBoth(MANY_VALUED),
    otherWorks: Number(
      worksA.length > 0 && worksB.length > 0 && !worksA.some((work) => worksB.includes(work)),
    ),
  };
}

/** What a subject can do any number of times. */
export const MANY_VALUED =
  /\b(?:receiv|award|wrote|works?\b|known for|creat|appear|album|books?\b|roles?\b|featur|support|member|involv|advoca|served|appointed|speaks?\b|visit|starr|played|listen|watch)/i;

const worksIn = (text: string): string[] =>
  [...text.matchAll(/["“]([^"”]+)["”]/g)].map(([, title = '']) => termsOf(title).join());
