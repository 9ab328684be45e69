import { asVerb, tag, type Token } from './tagger.js';

/** A sentence cut at its subject: "In 1932, | the bridge | opened to traffic". */
export interface Parts {
  readonly opening: string;
  /** Empty where the sentence starts with its verb, as in "Defaults to 5", or has none. */
  readonly subject: string;
  readonly rest: string;
}

export interface MainClause {
  /** Without what a comma sets off from it. */
  readonly subject: readonly Token[];
  /** From the first verb, auxiliary or not, to the end of the sentence. Empty where there is no verb. */
  readonly predicate: readonly Token[];
}

/** How many tokens into a sentence its subject, verb and references are looked for. */
export const REACH = 200;

export function splitAtSubject(text: string): Parts {
  const { subject, predicate } = mainClause(text);
  const start = (subject[0] ?? predicate[0])?.start ?? 0;
  const end = subject.at(-1)?.end ?? start;
  return {
    opening: text.slice(0, start),
    subject: text.slice(start, end),
    rest: text.slice(end).replace(/^[,:]? /, ''),
  };
}

export function mainClause(text: string): MainClause {
  const tokens = tag(text);
  const words = withoutBrackets(tokens).slice(0, REACH);
  const clause = words.slice(openingLength(words));
  const verb = clause[opensWithVerb(clause) ? 0 : verbAfterSubject(clause)];
  if (!verb) return { subject: [], predicate: [] };
  const before = clause.slice(0, clause.indexOf(verb));
  const comma = commaIn(before);
  const subject = comma < 0 ? before : before.slice(0, comma);
  return {
    subject: subject.slice(0, subject.findLastIndex(({ pos }, index) => index === 0 || pos !== 'ADV') + 1),
    predicate: [
      isVerb(verb) ? verb : { ...verb, pos: 'VERB', lemma: asVerb(verb.text) ?? verb.lemma },
      ...tokens.slice(tokens.indexOf(verb) + 1),
    ],
  };
}

export const isVerb = (word?: Token): boolean => has(word, 'VERB', 'AUX');

export const has = (word: Token | undefined, ...tags: Token['pos'][]): boolean =>
  word !== undefined && tags.includes(word.pos);

/** The form that an order takes: "close", but not "closes" or "closed". */
export const isBaseForm = ({ text }: Token): boolean => asVerb(text) === text.toLowerCase();

export function isPast(verb: Token): boolean {
  if (verb.pos === 'AUX') return /^(?:was|were|had|did)$/i.test(verb.text);
  return !isBaseForm(verb) && !/(?:s|ing)$/.test(verb.text);
}

export function isPlural({ text, lemma, pos }: Token): boolean {
  return /[^sui]s$|^[Pp]eople$/.test(text) || (pos === 'NOUN' && text.toLowerCase() !== lemma);
}

const isGerund = (word: Token): boolean => word.text.endsWith('ing') && !isBaseForm(word);
const isRelative = (word: Token): boolean => /^(?:who|whom|whose|which|that|where)$/.test(word.text);

function withoutBrackets(tokens: readonly Token[]): Token[] {
  let depth = 0;
  return tokens.filter(({ text }, index) => {
    if (text === '(' && index > 0) depth++;
    const isOutside = depth === 0;
    if (text === ')' && depth > 0) depth--;
    return isOutside;
  });
}

/** How many words come before the subject, as in "After the war," or "In 1932" or "Never". */
function openingLength(words: readonly Token[]): number {
  const [first, second] = words;
  if (!first || !second) return 0;
  const comma = commaIn(words);
  const isClause = first.pos === 'SCONJ' || /^(?:when|once|after|before|as)$/.test(first.lemma);
  const isPhrase = has(first, 'ADP', 'ADV', 'PART', 'INTJ') || (first.pos === 'VERB' && !isBaseForm(first));
  if (comma > 0 && (isClause || (isPhrase && !words.slice(0, comma).some(({ pos }) => pos === 'AUX'))))
    return comma + 1 + openingLength(words.slice(comma + 1));
  if (first.pos === 'ADP' && has(second, 'NUM', 'NOUN')) return 2;
  return first.pos === 'ADV' && isBaseForm(second) ? 1 : 0;
}

/** The first comma that is not inside a date or a list, as it is in "May 5, 1932" and "tin, lead and zinc"; or -1. */
function commaIn(words: readonly Token[]): number {
  return words.findIndex(({ text }, index) => {
    if (text !== ',' || index === 0) return false;
    const [before, , next, after] = words.slice(index - 1, index + 3);
    const inDate = has(before, 'NUM') && /^\d{4}$/.test(next?.text ?? '');
    return !inDate && !has(next, 'CCONJ') && !(has(after, 'CCONJ') && before?.pos === next?.pos);
  });
}

/** An order, a question, or a description such as "Returns the size". */
function opensWithVerb(words: readonly Token[]): boolean {
  const [first, second] = words;
  if (!first || !second || isGerund(first)) return false;
  if (first.pos === 'AUX') return true;
  if (!asVerb(first.text) || isVerb(second) || isRelative(second) || second.text === ',') return false;
  return (
    has(second, 'DET', 'PRON', 'SCONJ') || (first.pos === 'VERB' && !isVerb(words[verbAfterSubject(words)]))
  );
}

/** The place of the first verb that has a tense and is in no relative clause, or -1. */
function verbAfterSubject(words: readonly Token[]): number {
  let [inRelative, doubtful] = [false, -1];
  for (const [index, word] of words.entries()) {
    if (doubtful >= 0 && has(word, 'CCONJ', 'SCONJ', 'PRON') && !isRelative(word)) break;
    inRelative ||= isRelative(word);
    const likelihood = asMainVerb(word, words.slice(Math.max(0, index - 3), index), words[index + 1]);
    if (likelihood === 'sure' && !inRelative) return index;
    if (likelihood === 'sure') inRelative = false;
    else if (likelihood === 'doubtful' && doubtful < 0) doubtful = index;
  }
  return doubtful;
}

/** In "the bridge built by Ove" and "the bridge spans", a better verb may be yet to come. */
function asMainVerb(word: Token, before: readonly Token[], next?: Token): 'sure' | 'doubtful' | 'no' {
  const previous = before.findLast(({ pos }) => pos !== 'ADV') ?? before[0];
  if (!previous || isGerund(word) || has(previous, 'AUX', 'PART') || previous.text === '-') return 'no';
  if (word.pos === 'AUX') return 'sure';
  const agrees = !isBaseForm(word) || isPlural(previous) || previous.pos === 'PRON';
  if (word.pos === 'VERB') {
    if (has(previous, 'VERB', 'ADP', 'CCONJ') || /^(?:the|an?|its|his|her|their|your)$/.test(previous.lemma))
      return 'no';
    return (!agrees && has(next, 'NOUN')) || next?.text === 'by' || (next?.pos === 'AUX' && !isGerund(next))
      ? 'doubtful'
      : 'sure';
  }
  // The tagger takes "hunt" for a noun, even in "Owls hunt".
  if (!has(word, 'NOUN', 'ADJ') || !has(previous, 'NOUN', 'PROPN', 'PRON') || !asVerb(word.text)) return 'no';
  if (!agrees) return 'no';
  return next && has(next, 'DET', 'PROPN', 'NUM', 'SCONJ') && !isRelative(next) ? 'sure' : 'doubtful';
}
