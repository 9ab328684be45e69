import type { Span } from '../core/places.js';
import { has, isVerb, mainClause, REACH, type MainClause } from './grammar.js';
import { tag, type Token } from './tagger.js';

/** Words that point outside their sentence, such as "It", "her" or "These waves". */
export interface Reference {
  readonly span: Span;
  readonly text: string;
  /** A `description` ("the bridge") may be complete as it is ("the heart"); the other kinds never are. */
  readonly kind: 'pronoun' | 'possessive' | 'demonstrative' | 'description';
}

/** Takes off an opening such as "However," which ties a sentence to the one before and asserts nothing. */
export function withoutConnective(text: string): string {
  const rest = text.replace(CONNECTIVE, '');
  return rest === text ? text : rest.replace(/^\p{Ll}(?=\p{Ll}*[\s,])/u, (letter) => letter.toUpperCase());
}

/** The first reference that nothing earlier in the sentence can explain. */
export function findReference(text: string): Reference | null {
  const tokens = tag(text).slice(0, REACH);
  const clause = mainClause(text);
  const found = (words: readonly Token[], kind: Reference['kind']): Reference => {
    const span = { start: words[0]!.start, end: words.at(-1)!.end };
    return { span, text: text.slice(span.start, span.end), kind };
  };
  for (const [index, word] of tokens.entries()) {
    // Inside a sentence, a capital is a title's.
    const form = index === 0 ? word.text.toLowerCase() : word.text;
    if (form === 'this' || form === 'these') {
      const phrase = demonstrativeAt(tokens, index, clause);
      if (phrase) return found(phrase, 'demonstrative');
    } else if (PRONOUN.test(form) && !isExplained(tokens.slice(0, index), word, clause)) {
      const beforeNoun = has(tokens[index + 1], 'ADJ', 'NOUN', 'PROPN', 'NUM');
      const owns = form === 'her' ? beforeNoun : /^(?:its|his|their)$/.test(form);
      return found([word], owns ? 'possessive' : 'pronoun');
    }
  }
  const [article, ...nouns] = clause.subject;
  const isBare = nouns.length > 0 && nouns.every((word) => has(word, 'ADJ', 'NOUN'));
  return article?.lemma === 'the' && isBare ? found(clause.subject, 'description') : null;
}

const PRONOUN = /^(?:s?he|his|her|its?|they|their)$/;

/** "These waves", or "This" as the subject. "This Mortal Coil" is a name, and "in this order:" points ahead. */
function demonstrativeAt(
  tokens: readonly Token[],
  index: number,
  { subject, predicate }: MainClause,
): Token[] | null {
  const end = tokens.findIndex(
    (word, at) => at > index && (word.start === predicate[0]?.start || !has(word, 'ADJ', 'NOUN', 'NUM')),
  );
  const phrase = tokens.slice(index, end < 0 ? undefined : end);
  if (tokens[end]?.text === ':') return null;
  return phrase.length > 1 || (phrase[0] === subject[0] && !has(tokens[end], 'PROPN')) ? phrase : null;
}

/** A noun before a pronoun may be what is meant: "Curie said that she had won", "If ice warms, it melts". */
function isExplained(earlier: readonly Token[], pronoun: Token, { subject, predicate }: MainClause): boolean {
  if (earlier.length === 0 || pronoun === subject[0]) {
    if (/^it$/i.test(pronoun.text) && isEmptyIt(predicate)) return true;
    return earlier.some((word, index) => isVerb(word) && has(earlier[index - 1], 'NOUN', 'PROPN'));
  }
  if (!/^(?:s?he|his|her)$/.test(pronoun.text)) return true;
  const mayBePerson = (word: Token): boolean =>
    word.pos === 'PROPN' || (word.pos === 'NOUN' && (word === subject[0] || pronoun.text === 'his'));
  return earlier.some(mayBePerson);
}

/** "It" stands for what follows in "It is known that bats fly", "It is safe to swim" and "It takes a year to grow". */
function isEmptyIt(predicate: readonly Token[]): boolean {
  const [head, next] = predicate.filter((word) => !has(word, 'AUX', 'ADV') && word.lemma !== 'not');
  if (head?.lemma === 'take') return predicate.some(({ lemma }) => lemma === 'to');
  if (head?.pos === 'ADJ' && next?.text === 'for') return predicate.some(({ lemma }) => lemma === 'to');
  const follows = head?.pos === 'ADJ' ? /^(?:that|whether|to)$/ : /^(?:that|whether)$/;
  return predicate[0]?.pos === 'AUX' && follows.test(next?.text ?? '');
}

// A list, since the tagger cannot tell these adverbs from "Sometimes," or "Today,", which are part of the assertion.
const CONNECTIVE =
  /^(?:(?:however|additionally|also|moreover|furthermore|therefore|thus|so|yes|no|overall|instead|indeed|similarly|nevertheless|meanwhile|in (?:fact|addition|short|summary|conclusion|contrast)|for (?:example|instance)|as a result|on the other hand), |(?:but|and) |this (?:is because|means that) (?!of )|(?:please )?note that |it(?:['’]s| is) (?:worth noting|important to note) that )+/i;
