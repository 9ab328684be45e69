import { termsOf } from './terms.js';
import type { Span } from '../core/places.js';
import { endsInS, isPastTense, PREPOSITIONS } from './words.js';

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
  const opening = OPENING_PHRASE.exec(text)?.[0].length ?? 0;
  const atSubject = referenceAt(text, 0) ?? (opening > 0 ? referenceAt(text, opening) : null);
  if (atSubject && atSubject.kind !== 'description') return atSubject;
  const later = /\b(?:he|she|his|her|these|this)\b/i.exec(text);
  // A name before "he" is who is meant: "Curie said that she had won".
  const explained = later && !/^th/i.test(later[0]) && NAME.test(text.slice(0, later.index));
  const inside = later && !explained ? referenceAt(text, later.index) : null;
  return inside && inside.text.toLowerCase() !== 'this' ? inside : atSubject;
}

function referenceAt(text: string, start: number): Reference | null {
  const rest = text.slice(start);
  const found = (phrase: string, kind: Reference['kind']): Reference => ({
    span: { start, end: start + phrase.length },
    text: phrase,
    kind,
  });
  if (EMPTY_IT.test(rest)) return null;
  const pronoun = /^(?:[Ii]t|[Hh]e|[Ss]he|[Tt]hey)(?![\p{L}-])/u.exec(rest);
  if (pronoun) return found(pronoun[0], 'pronoun');
  const possessive = /^(?:[Ii]ts|[Hh]is|[Hh]er|[Tt]heir)(?= )/.exec(rest);
  if (possessive) {
    const next = rest.split(' ')[1] ?? '';
    return found(possessive[0], termsOf(next).length === 0 ? 'pronoun' : 'possessive');
  }
  const [determiner = '', ...words] = rest.split(' ', 4);
  const end = words.findIndex((word, index) => !isNounAfter(determiner, word, index));
  const phrase = [determiner, ...words.slice(0, end < 0 ? 1 : end)].join(' ');
  // "This Mortal Coil" is a name.
  if (/^Th\w+ \p{Lu}\p{Ll}+ \p{Lu}/u.test(rest)) return null;
  if (/^(?:this|these)$/i.test(determiner)) return found(phrase, 'demonstrative');
  const bare =
    end > 0 && !PREPOSITIONS.has(words[end] ?? '') && !/^(?:that|which|who)$/.test(words[end] ?? '');
  return /^the$/i.test(determiner) && bare ? found(phrase, 'description') : null;
}

function isNounAfter(determiner: string, word: string, index: number): boolean {
  if (!/^[\p{Ll}-]+$/u.test(word) || termsOf(word).length === 0) return false;
  if (index === 0) return !/^this$/i.test(determiner) || !(endsInS(word) || isPastTense(word));
  return !endsInS(word) && !isPastTense(word) && !word.endsWith('ly') && !/^these$/i.test(determiner);
}

const NAME =
  /(?:^(?!(?:In|On|At|After|Before|During|As|When|While|Although|The|A|An|For|With|Despite|Throughout)\b)| )\p{Lu}\p{Ll}/u;
const OPENING_PHRASE =
  /^(?:In|On|At|By|After|Before|During|Since|From|Until|Today|Later|Currently|Throughout|Despite)\b[^,]{0,60}, |^(?:In|By|Since) \d{4} |^(?:Today|Later) /;
const EMPTY_IT =
  /^it(?:['’]s| is| was| has been| (?:can|may|should|would) be) (?:\w+ly |also |not |often |well |now )*\w+ (?:that|whether)\b|^it(?:['’]s| is) (?:\w+ )?(?:possible|impossible|important|difficult|hard|easy|safe|illegal|legal|necessary|common|best) (?:to|for)\b|^it takes\b|^it (?:never |often )?(?:rains|snows)\b/i;
const CONNECTIVE =
  /^(?:(?:however|additionally|also|moreover|furthermore|therefore|thus|so|yes|no|overall|instead|indeed|similarly|nevertheless|meanwhile|in (?:fact|addition|short|summary|conclusion|contrast)|for (?:example|instance)|as a result|on the other hand), |(?:but|and) |this (?:is because|means that|is due to the fact that) (?!of )|(?:please )?note that |it(?:['’]s| is) (?:worth noting|important to note) that )+/i;
