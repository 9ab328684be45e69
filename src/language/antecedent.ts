import { has, isPlural, mainClause } from './grammar.js';
import { findReference } from './reference.js';
import { tag, type Token } from './tagger.js';

type Person = 'he' | 'she' | 'it' | 'they';
const PERSONS: Partial<Record<string, Person>> = {
  he: 'he',
  his: 'he',
  him: 'he',
  she: 'she',
  her: 'she',
  it: 'it',
  its: 'it',
  they: 'they',
  their: 'they',
};
const personOf = (word: string): Person | undefined => PERSONS[word.toLowerCase()];

/**
 * What a pronoun that opens a sentence stands for: the subject of the sentence before, or of the one that this in
 * turn refers to. Null where it does not agree with the pronoun, or another noun might be meant.
 */
export function antecedent(pronoun: string, before: readonly string[]): string | null {
  const person = personOf(pronoun);
  for (const sentence of before.toReversed()) {
    const { subject, predicate } = mainClause(sentence);
    const [first, last] = [subject[0], subject.at(-1)];
    if (!person || !first || !last) return null;
    if (personOf(first.text) === person) continue;
    const name = sentence.slice(first.start, last.end);
    const reference = findReference(sentence);
    if (reference?.span.start === first.start && reference.kind !== 'description') return null;
    return subject.length <= LONGEST_SUBJECT &&
      agrees(person, subject, sentence) &&
      !hasRival(person, predicate)
      ? name
      : null;
  }
  return null;
}

const LONGEST_SUBJECT = 7;

function agrees(person: Person, subject: readonly Token[], sentence: string): boolean {
  const used = new Set(tag(sentence).map(({ text }) => personOf(text)));
  if (person === 'he' || person === 'she') {
    const isName = subject.every((word) => has(word, 'NOUN', 'PROPN') && /^\p{Lu}/u.test(word.text));
    return isName && !used.has(person === 'he' ? 'she' : 'he');
  }
  // "Some owls", "two owls" or "a bridge" would be other ones when said again.
  const isDefinite = (word: Token, index: number): boolean =>
    has(word, 'NOUN', 'PROPN') ||
    (index > 0 && has(word, 'ADJ', 'NUM')) ||
    /^(?:the|of|and)$/.test(word.lemma);
  if (!subject.every(isDefinite)) return false;
  const end = subject.findIndex(({ text }) => text === 'of');
  const phrase = end < 0 ? subject : subject.slice(0, end);
  const plural = phrase.some(({ text }) => text === 'and') || isPlural(phrase.at(-1)!);
  return person === 'they' ? plural : !plural && !used.has('he') && !used.has('she');
}

/** The object of a verb is as likely to be meant as its subject: "Eiffel built a tower. It is tall." */
function hasRival(person: Person, predicate: readonly Token[]): boolean {
  if (person === 'he' || person === 'she')
    return predicate.some((word, index) => word.pos === 'PROPN' && predicate[index - 1]?.pos === 'VERB');
  return (
    predicate[0]?.lemma !== 'be' &&
    predicate.some((word) => has(word, 'NOUN', 'PROPN') && isPlural(word) === (person === 'they'))
  );
}
