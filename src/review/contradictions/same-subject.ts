import { termsOf, wordsOf } from '../../language/terms.js';
import { differences, shareUniqueEvent, type Differences } from './differences.js';
import { isName, type Statement } from './statement.js';
import { VARIANTS } from './scope.js';
import { MANY_VALUED } from './signs.js';
import { clashesInSoftware } from './software.js';

/**
 * The verifier assumes that two sentences speak of one thing, and so calls "Cats have four legs" and "Bees have
 * six" a contradiction. No threshold cures that, so only pairs that pass this test are put to it.
 */
export function areComparable(a: Statement, b: Statement): boolean {
  if (a.text === b.text || inOtherPlaces(a, b)) return false;
  return a.claim.aboutProject || b.claim.aboutProject ? clashesInSoftware(a, b) : !tellOfOtherThings(a, b);
}

function inOtherPlaces(a: Statement, b: Statement): boolean {
  const names = (one: Statement, { scope }: Statement): boolean =>
    termsOf(scope.item.split('\n').at(-1) ?? '').every((term) => one.terms.has(term));
  if (a.scope.item !== b.scope.item && !((!a.scope.item && names(a, b)) || (!b.scope.item && names(b, a))))
    return true;
  const ownTopics = (one: Statement, other: Statement): string[] =>
    [...one.scope.topics].filter((term) => !other.scope.topics.has(term) && !other.terms.has(term));
  const [ofA, ofB] = [ownTopics(a, b), ownTopics(b, a)];
  if (ofA.length === 0 || ofB.length === 0) return false;
  return isVague(a) || isVague(b) || [ofA, ofB].every((topics) => topics.some((term) => VARIANTS.has(term)));
}

/** Under another heading, "It", "The limit" and "The house" are another thing. */
function isVague({ subject, borrowed, claim, scope }: Statement): boolean {
  if (scope.item) return false;
  if (!claim.aboutProject) return borrowed || (/^the \p{Ll}+$/iu.test(subject) && !/ \p{Lu}/u.test(subject));
  return borrowed || termsOf(subject).every((term) => VAGUE.has(term));
}

function tellOfOtherThings(a: Statement, b: Statement): boolean {
  const isStrange = (phrase: string, other: Statement): boolean =>
    termsOf(phrase).some((term) => !other.terms.has(term) && !termsOf(other.subject).includes(term));
  const mayBeOne = claimOneRole(a, b) || standsFor(a, b) || standsFor(b, a);
  if (isStrange(topicOf(a), b) && isStrange(topicOf(b), a) && !mayBeOne) return true;
  if (shareUniqueEvent(a.text, b.text)) return false;
  const details = differences(a.text, b.text);
  if (!claimOneRole(a, b) && !answerOneQuestion(a, b, details)) return true;
  // "In summer" and "In winter", or another year and with it another place, are two occasions.
  const occasion = ({ opening }: Statement): string => opening.replace(/\d+/g, '');
  if (isStrange(occasion(a), b) && isStrange(occasion(b), a)) return true;
  return details.year && (details.name || details.number);
}

/** Only a pronoun with nothing to point to may be about anything. Any other sentence is about its first words. */
function topicOf({ subject, text, opening }: Statement): string {
  const clause = text.slice(opening.length);
  if (termsOf(subject).some((term) => !ANYBODY.has(term)) || PRONOUN.test(clause)) return subject;
  return wordsOf(clause)
    .filter((word) => termsOf(word).some((term) => !ANYBODY.has(term)))
    .slice(0, 2)
    .join(' ');
}

const PRONOUN = /^(?:it|its|he|his|she|her|they|their|this|these)\b/i;
const ANYBODY = new Set(termsOf('many people everyone anyone'));

/**
 * "Voss paints harbours" and "Voss paints at night" cannot deny each other. Sentences that can deny each other give two
 * values for one detail, or say much the same of their subject.
 */
function answerOneQuestion(a: Statement, b: Statement, details: Differences): boolean {
  const { yearInPlace, numberInPlace, nameInPlace } = details;
  if (yearInPlace || numberInPlace) return true;
  const subjects = [a, b].map(({ subject }) => termsOf(subject).slice(0, LONGEST_NAME));
  const [ofA = [], ofB = []] = [a, b].map(({ terms }) =>
    [...terms].filter((term) => !ANYBODY.has(term) && !subjects.flat().includes(term)),
  );
  const shared = ofA.filter((term) => ofB.includes(term)).length;
  if (shared >= 3 || Math.max(ofA.length, ofB.length) <= 1) return true;
  const [subjectA = [], subjectB = []] = subjects.map((terms) => terms.filter((term) => !ANYBODY.has(term)));
  const haveOneSubject =
    subjectA.some((term) => subjectB.includes(term)) ||
    [a, b].some(({ text, opening }) => PRONOUN.test(text.slice(opening.length))) ||
    standsFor(a, b) ||
    standsFor(b, a);
  if (!haveOneSubject || shared === 0) return false;
  if (shared === 2) return true;
  const isManyValued = MANY_VALUED.test(a.text) && MANY_VALUED.test(b.text);
  return !isManyValued && (nameInPlace || Math.min(ofA.length, ofB.length) <= 2);
}

const LONGEST_NAME = 4;

/** "The series" may be the one that the other sentence calls by its title, or "the show". */
function standsFor(one: Statement, other: Statement): boolean {
  const kindOf = ({ subject }: Statement): number => WHOLES.findIndex((nouns) => nouns.test(subject));
  return kindOf(one) >= 0 && (kindOf(one) === kindOf(other) || isName(other.subject));
}

const WHOLES = [
  'show|series|serial',
  'film|movie',
  'book|novel',
  'event|tournament|competition',
  'company|firm',
].map((nouns) => new RegExp(`^the (?:${nouns})$`, 'i'));

/** "Sydney is the capital" and "Canberra is the capital": two subjects for a place that has room for one. */
function claimOneRole(a: Statement, b: Statement): boolean {
  const [role, other] = [a, b].map(({ text }) => /\b(?:is|was) the .*|\bwon the .*/.exec(text)?.[0]);
  return role !== undefined && role === other;
}

const VAGUE = new Set(termsOf('default limit maximum minimum value size option setting result example'));
