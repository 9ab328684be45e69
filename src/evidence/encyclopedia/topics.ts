import { has } from '../../language/grammar.js';
import { tag, type Token } from '../../language/tagger.js';
import { termsOf } from '../../language/terms.js';

/** Words of a text that may be an article's title. `first` and `last` count its tokens. */
export interface Topic {
  readonly title: string;
  readonly isName: boolean;
  readonly first: number;
  readonly last: number;
}

const LONGEST_NAME = 12;
const LONGEST_PHRASE = 4;
/** Small words in a row within a name: "The Bridge on the River Kwai". */
const MOST_LINKING_WORDS = 3;

const isWord = ({ text }: Token): boolean => /^[\p{L}\p{N}]/u.test(text);
const isCapital = ({ text }: Token): boolean => /^\p{Lu}/u.test(text);
const hasContent = ({ text }: Token): boolean => termsOf(text).length > 0;

/** Its names, the parts of them, and its noun phrases. Names come first, and the longer before the shorter. */
export function topicsOf(text: string): Topic[] {
  const tokens = tag(text);
  const topics: Topic[] = [];
  for (const [first, opening] of tokens.entries()) {
    for (let last = first; last < Math.min(tokens.length, first + LONGEST_NAME); last++) {
      const words = tokens.slice(first, last + 1);
      const written = text.slice(opening.start, tokens[last]!.end);
      const title = written[0]!.toUpperCase() + written.slice(1);
      const isName = isNameIn(words, first === 0);
      if (isName || isNounPhrase(words)) topics.push({ title, isName, first, last });
      if (isName || !isNounPhrase(words)) continue;
      // Articles have their titles in the singular.
      const { text: noun, lemma } = words.at(-1)!;
      const singular = written.slice(0, -noun.length) + lemma;
      if (lemma !== noun.toLowerCase())
        topics.push({ title: singular[0]!.toUpperCase() + singular.slice(1), isName, first, last });
    }
  }
  const length = ({ first, last }: Topic): number => last - first;
  return topics.sort((a, b) => Number(b.isName) - Number(a.isName) || length(b) - length(a));
}

function isNameIn(words: readonly Token[], opensText: boolean): boolean {
  const [first, last] = [words[0]!, words.at(-1)!];
  const isNumber = ({ text }: Token): boolean => /^\d/.test(text);
  if (!(isCapital(first) || isNumber(first)) || !(isCapital(last) || isNumber(last))) return false;
  // A sentence's first word has a capital whatever it is.
  const isProper = (word: Token): boolean =>
    isCapital(word) &&
    hasContent(word) &&
    (word !== first || !opensText || !has(word, 'NOUN', 'ADJ', 'ADV', 'ADP', 'SCONJ'));
  if (!words.some(isProper) || (words.length === 1 && !hasContent(first))) return false;
  let linking = 0;
  return words.every((word) => {
    linking = isCapital(word) ? 0 : linking + 1;
    const mayLink = isWord(word)
      ? has(word, 'ADP', 'DET', 'CCONJ', 'PART', 'PROPN', 'X')
      : /^(?:[-–,.:&!]|['’]s?)$/.test(word.text);
    return isCapital(word) || isNumber(word) || (mayLink && linking <= MOST_LINKING_WORDS);
  });
}

function isNounPhrase(words: readonly Token[]): boolean {
  const isNominal = (word: Token): boolean =>
    isWord(word) && hasContent(word) && has(word, 'NOUN', 'PROPN', 'ADJ');
  return (
    words.length <= LONGEST_PHRASE &&
    words.every((word, at) => isNominal(word) || (at > 0 && word.text === 'of')) &&
    words.at(-1)!.text !== 'of' &&
    (has(words.at(-1), 'NOUN', 'PROPN') || isCapital(words[0]!))
  );
}

/** Its names' words and then its nouns, each once, in lower case so that none is a search operator. */
export function keywordsOf(text: string): { names: string[]; nouns: string[] } {
  const words = tag(text).filter(hasContent);
  const spell = (tokens: readonly Token[]): string[] => [
    ...new Set(tokens.flatMap((token) => token.text.toLowerCase().match(/\p{L}[\p{L}\p{N}]+/gu) ?? [])),
  ];
  const names = spell(words.filter((word) => has(word, 'PROPN')));
  return {
    names,
    nouns: spell(words.filter((word) => has(word, 'NOUN'))).filter((noun) => !names.includes(noun)),
  };
}
