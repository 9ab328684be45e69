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
  /** It follows "is", where a word like "Dutch" could stand too. */
  readonly isComplement: boolean;
  /** Whether a name with "the" could stand there, as it cannot in "is Roman" or "a devout Catholic". */
  readonly takesThe: boolean;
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
    const name = nameOf(text, tokens, first, last);
    if (name) names.push(name);
    first = last;
  }
  return names;
}

/** Null for a piece of a longer name, title or formula, as in "Henry 8", "Our Town" or "Anglo-catholic". */
function nameOf(text: string, tokens: readonly Token[], first: number, last: number): Name | null {
  const [before, after] = [tokens[first - 1], tokens[last + 1]];
  const { start } = tokens[first]!;
  const name = text.slice(start, tokens[last]!.end).replace(/['’]s$/, '');
  const end = start + name.length;
  const hasThe = before?.lemma === 'the';
  const isCapital = (token?: Token): boolean => /^\p{Lu}/u.test(token?.text ?? '');
  const isInTitle = isCapital(after) || (first > 1 && !hasThe && isCapital(before)) || has(after, 'NUM');
  const isJoined = /[^\s("“‘']/.test(text.charAt(start - 1)) || /[^\s.,;:!?)"”’']/.test(text.charAt(end));
  // The tagger takes "I'm" for a name, and the full stop of "World War I." for an initial's.
  if (isInTitle || isJoined || /['’]\p{Ll}{1,2}$|^[^.]*\.$/u.test(name)) return null;
  const isModifier = has(after, 'NOUN', 'ADJ') && end === tokens[last]!.end;
  return {
    name,
    span: { start: hasThe && !isModifier ? before.start : start, end },
    isModifier,
    isComplement: before?.lemma === 'be',
    takesThe: hasThe || has(before, 'ADP', 'VERB', 'CCONJ', 'PUNCT'),
  };
}

function joins({ text, lemma }: Token, previous: Token): boolean {
  if (lemma === 'the') return previous.lemma === 'of';
  const isInitial = text === '.' && previous.text.length === 1;
  const isParticle = /^\p{Ll}{2,3}$/u.test(text) && (!isInDictionary(text) || /^(?:van|von|de)$/.test(text));
  return lemma === 'of' || /^(?:[-&]|['’]s)$/.test(text) || isInitial || isParticle;
}
