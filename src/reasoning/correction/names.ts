import type { Span } from '../../core/places.js';
import { has } from '../../language/grammar.js';
import { isInDictionary, tag, type Token } from '../../language/tagger.js';
import { findValues } from '../../language/values.js';

export interface Name {
  readonly name: string;
  /** With its "the", unless that belongs to the noun after it. */
  readonly span: Span;
  /** It describes a noun, as "Dutch" does in "a Dutch painter". */
  readonly isModifier: boolean;
}

/** Each run of proper nouns, whole: "Bank of England", "Ludwig van Beethoven". A month in a date is none. */
export function findNames(text: string): Name[] {
  const tokens = tag(text);
  const values = findValues(text).filter(({ kind }) => kind === 'date');
  const isProper = (token?: Token): boolean =>
    token?.pos === 'PROPN' &&
    /^\p{Lu}/u.test(token.text) &&
    !values.some(({ span }) => span.start < token.end && token.start < span.end);
  const names: Name[] = [];
  for (let first = 0; first < tokens.length; first++) {
    if (!isProper(tokens[first])) continue;
    let last = first;
    for (let next = first + 1; next < tokens.length; next++) {
      if (isProper(tokens[next])) last = next;
      else if (!joins(tokens[next]!, tokens[next - 1]!)) break;
    }
    const [before, after] = [tokens[first - 1], tokens[last + 1]];
    const [start, end] = [tokens[first]!.start, tokens[last]!.end];
    const isModifier = has(after, 'NOUN', 'ADJ');
    // "Henry" in "Henry 8", or "Anglo" in "Anglo-catholic", is only a piece of its name.
    const isPiece = has(after, 'NUM') || text[end] === '-' || text[start - 1] === '-';
    const span = { start: !isModifier && before?.lemma === 'the' ? before.start : start, end };
    if (!isPiece) names.push({ name: text.slice(start, end), span, isModifier });
    first = last;
  }
  return names;
}

function joins({ text, lemma }: Token, previous: Token): boolean {
  if (lemma === 'the') return previous.lemma === 'of';
  const isInitial = text === '.' && previous.text.length === 1;
  const isParticle = /^\p{Ll}{2,3}$/u.test(text) && (!isInDictionary(text) || /^(?:van|von|de)$/.test(text));
  return lemma === 'of' || text === '-' || text === '&' || isInitial || isParticle;
}
