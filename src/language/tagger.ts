import { LRUCache } from 'lru-cache';
import model from 'wink-eng-lite-web-model';
import winkNLP, { type PartOfSpeech, type WinkMethods } from 'wink-nlp';
import type { Span } from '../core/places.js';
import { looksLikeCode } from './words.js';

export interface Token extends Span {
  readonly text: string;
  /** Its dictionary form in lower case: "was" gives "be", and "n't" gives "not". */
  readonly lemma: string;
  /** A Universal Dependencies tag, such as NOUN, PROPN, VERB, AUX or CCONJ. */
  readonly pos: PartOfSpeech;
}

let nlp: WinkMethods | undefined;
const tagger = (): WinkMethods => (nlp ??= winkNLP(model, ['pos']));
const tagged = new LRUCache<string, readonly Token[]>({
  maxSize: 200_000,
  sizeCalculation: (tokens) => tokens.length + 1,
  memoMethod: read,
});

/** The words and punctuation of a sentence, each with its part of speech. A piece of code is one name. */
export const tag = (text: string): readonly Token[] => tagged.memo(text);

const inDictionary = new LRUCache<string, boolean>({
  max: 20_000,
  memoMethod: (word) => !tagger().readDoc('').isOOV(word),
});

export const isInDictionary = (word: string): boolean => inDictionary.memo(word);

/** The verb that a word would be in a verb's place: "hunts" gives "hunt". The tagger takes many verbs for nouns. */
export function asVerb(word: string): string | null {
  const lower = word.toLowerCase();
  const token = isInDictionary(lower) ? tag(`they ${lower} the`)[1] : undefined;
  return token?.pos === 'VERB' ? token.lemma : null;
}

function read(text: string): readonly Token[] {
  const { its, readDoc } = tagger();
  // The tagger's time grows with the square of a word's length. It takes a sentence's capital for a name's, and cuts
  // code to pieces. Each change keeps the length.
  const plain = text
    .replace(/(\S{99})\S/g, '$1 ')
    .replace(/^[A-Z][a-z]+(?= [^A-Z]| I\b|,)/, (word) =>
      isInDictionary(word.toLowerCase()) ? word.toLowerCase() : word,
    )
    .replace(/[\w$-][\w$./-]*[\w$](?:\(\))?/g, (word) =>
      looksLikeCode(word) ? 'X'.padEnd(word.length, 'x') : word,
    );
  const tokens = readDoc(plain).tokens();
  const [lemmas, tags] = [tokens.out(its.lemma as typeof its.value), tokens.out(its.pos) as PartOfSpeech[]];
  let end = 0;
  return tokens.out().map((word, index) => {
    const start = Math.max(end, plain.indexOf(word, end));
    end = start + word.length;
    const written = text.slice(start, end);
    // A capital inside a sentence marks a name, whatever else the word can be: "Gregory Peck".
    const isName = index > 0 && /^\p{Lu}\p{Ll}/u.test(word) && /VERB|NOUN|ADJ|X/.test(tags[index]!);
    const pos = isName ? 'PROPN' : tags[index]!;
    const lemma = pos === 'PROPN' ? written : (lemmas[index] ?? written);
    return { text: written, lemma: lemma.toLowerCase(), pos, start, end };
  });
}
