import model from 'wink-eng-lite-web-model';
import winkNLP, { type PartOfSpeech, type WinkMethods } from 'wink-nlp';
import type { Span } from '../core/places.js';

export interface Token extends Span {
  readonly text: string;
  /** Its dictionary form in lower case: "was" gives "be", and "n't" gives "not". */
  readonly lemma: string;
  /** A Universal Dependencies tag, such as NOUN, PROPN, VERB, AUX or CCONJ. */
  readonly pos: PartOfSpeech;
}

let nlp: WinkMethods | undefined;

/** The words and punctuation of a text, each with its part of speech. */
export function tag(text: string): Token[] {
  const { its, readDoc } = (nlp ??= winkNLP(model, ['pos']));
  const tokens = readDoc(text).tokens();
  const [lemmas, tags] = [tokens.out(its.lemma as typeof its.value), tokens.out(its.pos) as PartOfSpeech[]];
  let end = 0;
  return tokens.out().map((word, index) => {
    const start = Math.max(end, text.indexOf(word, end));
    end = start + word.length;
    return { text: word, lemma: lemmas[index]!.toLowerCase(), pos: tags[index]!, start, end };
  });
}
