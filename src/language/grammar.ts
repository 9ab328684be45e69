import { AUXILIARIES, endsInS, isPastTense, PREPOSITIONS } from './words.js';

/** A sentence cut at its subject: "In 1932, | the bridge | opened to traffic". */
export interface Parts {
  readonly opening: string;
  /** Empty where the sentence starts with its verb, as in "Defaults to 5". */
  readonly subject: string;
  readonly rest: string;
}

export function splitAtSubject(text: string): Parts {
  const opening = OPENING.exec(text)?.[0] ?? '';
  const words = text.slice(opening.length).split(' ');
  const length = subjectLength(words);
  return {
    opening,
    subject: words.slice(0, length).join(' ').replace(/[,:]$/, ''),
    rest: words.slice(length).join(' '),
  };
}

const OPENING =
  /^(?:(?:In|On|At|By|For|With|Without|From|Under|As|After|Before|During|Since|Until|Today|Later|Currently|Throughout|Despite|If|When|Unless|While|Although|Once|Otherwise|Born|Following|To)\b(?:[^,]|,(?= ?\d)){0,120}, |(?:In|By|Since) \d{4} |By default )/;
const DETERMINER = /^(?:the|an?|its|his|her|their|our|your|each|every|all|any|these)$/i;
const LONGEST_SUBJECT = 14;

function subjectLength(words: readonly string[]): number {
  const [first = '', second = ''] = words;
  if (/^(?:it|he|she|they|we|you|i|there)\b/i.test(first)) return 1;
  const startsWithVerb =
    /^(?:an?|the|true|false|to|whether|if|all|`.*)$/.test(second) && !DETERMINER.test(first);
  if (startsWithVerb || AUXILIARIES.has(first.toLowerCase())) return 0;
  const verb = words.findIndex(
    (_, index) => index > 0 && index <= LONGEST_SUBJECT && startsPredicate(words, index),
  );
  return Math.max(verb, 0);
}

function startsPredicate(words: readonly string[], index: number): boolean {
  const [before = '', word = '', after = ''] = words.slice(index - 1, index + 2);
  if (
    isAuxiliary(word) ||
    (/[,:]$/.test(before) && !/-/.test(before + word)) ||
    /^(?:\(.*|also|never|always|then|later|only|currently)$/.test(word)
  )
    return true;
  if (!/^\p{Ll}/u.test(word) || DETERMINER.test(before) || /['’]s$/.test(before)) return false;
  if (PREPOSITIONS.has(before) || PREPOSITIONS.has(word) || /^(?:and|or|that|which)$/.test(word))
    return false;
  if (isAuxiliary(after)) return false;
  return (
    isPastTense(word) ||
    endsInS(before) ||
    (endsInS(word) && !isPastTense(after) && !/^(?:of|include)$/.test(after))
  );
}

const isAuxiliary = (word: string): boolean => AUXILIARIES.has(word.replace(/['’]t$/, ''));
