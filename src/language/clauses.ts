import { denies } from './denial.js';
import { has, isBaseForm, isPast, isVerb, mainClause } from './grammar.js';
import { embedsClause, endsWithSpeaker } from './reporting.js';
import { tag, type Token } from './tagger.js';

/**
 * The assertions of one sentence, each a sentence of its own: independent clauses, verbs that share a subject, and
 * relative clauses that commas set off. A sentence that cannot be split safely comes back whole.
 */
export function splitClauses(sentence: string): string[] {
  if (sentence.endsWith('?') || endsWithSpeaker(sentence)) return [sentence];
  const clauses = split(sentence.replace(/[.!]$/, ''));
  return clauses.length === 1 ? [sentence] : clauses.map(asSentence);
}

/** Whether a sentence that could not be split has a clause before or after those that give `values`. */
export function saysMoreThan(sentence: string, values: readonly string[]): boolean {
  const written = values.filter((value) => sentence.includes(value));
  if (written.length === 0) return false;
  const start = Math.min(...written.map((value) => sentence.indexOf(value)));
  const end = Math.max(...written.map((value) => sentence.lastIndexOf(value) + value.length));
  const tokens = tag(sentence);
  const before = tokens.filter((token) => token.end <= start);
  const joint = before.findLastIndex(({ pos, text }) => pos === 'CCONJ' || text === ';');
  const after = tokens.filter((token) => token.start >= end);
  const next = after.findIndex(
    (token) => has(token, 'CCONJ', 'SCONJ') || token.text === ';' || RELATIVE.has(token.lemma),
  );
  return (joint >= 0 && before.slice(0, joint).some(isVerb)) || (next >= 0 && after.slice(next).some(isVerb));
}

const JOINING = new Set(['and', 'but']);
const CONTRASTING = new Set(['while', 'whereas', 'yet', 'although', 'though']);
const RELATIVE = new Set(['who', 'which']);
const EMBEDDING = new Set([
  ...RELATIVE,
  ...['that', 'if', 'unless', 'whether', 'either', 'when', 'where', 'because', 'how', 'what', 'why'],
]);

function split(text: string): string[] {
  const tokens = tag(text);
  const words = (from: number, to = tokens.length): string =>
    from < to ? text.slice(tokens[from]!.start, tokens[to - 1]!.end) : '';
  const verb = tokens.findIndex(({ start }) => start === mainClause(text).predicate[0]?.start);
  if (verb <= 0) return [text];
  let depth = 0;
  let isQuoted = false;
  for (const [at, token] of tokens.entries()) {
    if (/[([]/.test(token.text)) depth++;
    if (/[)\]]/.test(token.text)) depth--;
    if (/^["“”]$/.test(token.text)) isQuoted = !isQuoted;
    if (depth !== 0 || isQuoted) continue;
    const end = tokens[at - 1]?.text === ',' ? at - 1 : at;
    const hasComma = end < at;

    if (RELATIVE.has(token.lemma) && hasComma && isVerb(tokens[skipAdverbs(tokens, at + 1)])) {
      const antecedent = antecedentStart(tokens, end, verb);
      const close = at < verb ? verbGroupStart(tokens, verb) - 1 : tokens.length;
      const isSetOff = at < verb ? tokens[close]!.text === ',' : !words(at).includes(', ');
      if (antecedent !== null && isSetOff) {
        const main = `${words(0, end)} ${words(close + 1)}`.trim();
        return [main, `${words(antecedent, end)} ${words(at + 1, close)}`].flatMap(split);
      }
    }
    if (token.text === ';' && !(at > verb && startsClause(words(at + 1), true))) break;
    const isJoint =
      token.text === ';' || JOINING.has(token.lemma) || (CONTRASTING.has(token.lemma) && hasComma);
    if (isJoint && at > verb) {
      if (token.text !== ';' && embedsClause(words(0, end))) break;
      if (token.text !== ';' && continuesSubject(tokens, verb, at)) {
        const subject = words(0, verbGroupStart(tokens, verb));
        // "Nobody came and left" does not say that nobody came.
        return denies(subject) ? [text] : [words(0, end), `${subject} ${words(at + 1)}`].flatMap(split);
      }
      if (startsClause(words(at + 1), hasComma || token.text === ';'))
        return [words(0, end), words(at + 1)].flatMap(split);
    }
    // What follows "if" or "said that" may be under it, and so is not asserted.
    if (EMBEDDING.has(token.lemma) && token.pos !== 'DET') break;
  }
  return [text];
}

/** "… and died in Paris", but not "to sing and dance", "wrote and directed it" or "was made here and sold there". */
function continuesSubject(tokens: readonly Token[], verb: number, joint: number): boolean {
  const next = skipAdverbs(tokens, joint + 1);
  const second = tokens[next];
  if (!second || !isVerb(second) || second.text.endsWith('ing') || next === tokens.length - 1) return false;
  if (has(tokens[joint - 1], 'VERB', 'ADJ')) return false;
  if (second.pos === 'AUX') return !isBaseForm(second) || second.lemma !== 'be';
  // After "was made" or ", written", a verb with no object may be another participle.
  const mayBeParticiple = tokens.slice(verb + 1, joint).some((token, at, between) => {
    return token.pos === 'VERB' && (tokens[verb]!.pos === 'AUX' || between[at - 1]?.text === ',');
  });
  const hasObject = has(tokens[next + 1], 'DET', 'PROPN', 'NOUN', 'PRON', 'NUM');
  if (mayBeParticiple && !(hasObject && tokens[verb]!.lemma === 'be')) return false;
  // "Set" and "put" look the same in the past.
  return (
    !isBaseForm(second) || (tokens[joint - 1]!.text === ',' && isPast(tokens[verb]!) && !mayBeParticiple)
  );
}

/** With no comma before it, "and" joins clauses only before a pronoun, or before such words as "the client is". */
function startsClause(text: string, isSetOff: boolean): boolean {
  const { subject, predicate } = mainClause(text);
  const [first, verb] = [subject[0], predicate[0]];
  if (!first || predicate.length < 2 || subject.some(({ lemma }) => EMBEDDING.has(lemma))) return false;
  if (first.start > 0) return isSetOff && first.pos === 'PRON';
  return (
    isSetOff || first.pos === 'PRON' || (first.pos === 'DET' && subject.length <= 3 && verb!.pos === 'AUX')
  );
}

/** The subject, where the verb is yet to come; else a name that ends the clause and stands in no list or phrase. */
function antecedentStart(tokens: readonly Token[], end: number, verb: number): number | null {
  if (end < verb) return tokens.slice(0, end).some((token) => has(token, 'ADP', 'PUNCT')) ? null : 0;
  let start = end;
  while (tokens[start - 1]?.pos === 'PROPN') start--;
  const before = tokens[start - 1];
  const isPerson = tokens[end + 1]!.lemma === 'who' && before?.lemma !== 'of';
  return start < end && (isPerson || before?.pos !== 'ADP') && !has(before, 'CCONJ', 'PUNCT') ? start : null;
}

function skipAdverbs(tokens: readonly Token[], from: number): number {
  let at = from;
  while (tokens[at]?.pos === 'ADV' || tokens[at]?.lemma === 'not') at++;
  return at;
}

function verbGroupStart(tokens: readonly Token[], verb: number): number {
  let at = verb;
  while (at > 1 && tokens[at - 1]!.pos === 'ADV') at--;
  return at;
}

const asSentence = (clause: string): string =>
  `${clause.replace(/^\p{Ll}(?=\p{Ll}* )/u, (letter) => letter.toUpperCase()).replace(/[,.]$/, '')}.`;
