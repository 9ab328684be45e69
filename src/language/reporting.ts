import { has, isVerb, mainClause } from './grammar.js';
import { asVerb, tag, type Token } from './tagger.js';
import { wordSet } from './word-set.js';

const REPORTING = wordSet(
  'report find show say state note write argue claim conclude estimate observe suggest demonstrate explain confirm',
);

export const isReporting = ({ text, lemma }: Token): boolean => REPORTING.has(asVerb(text) ?? lemma);

/** Whether a clause ends in another that has no "that" before it: "Lund said the mill closed", "Lund thinks it is old". */
export function embedsClause(text: string): boolean {
  const verb = mainClause(text).predicate.find((token) => !has(token, 'AUX', 'ADV', 'PART'));
  if (verb?.pos !== 'VERB') return false;
  const rest = text.slice(verb.end).trimStart();
  const { subject, predicate } = mainClause(rest);
  const [first] = subject;
  if (!first || !predicate[0] || has(first, 'CCONJ', 'PUNCT')) return false;
  // In "founded a school called Elm" the second verb is a participle, which only the first one's meaning shows.
  const isTensed = predicate[0].pos === 'AUX' || (subject.length === 1 && first.pos === 'PRON');
  return isTensed || (isReporting(verb) && !has(predicate[1], 'PROPN') && predicate[1]?.text !== 'by');
}

/** "…, Lund said" and "…, said Lund". */
export function endsWithSpeaker(text: string): boolean {
  const tokens = tag(text);
  const comma = tokens.findLastIndex((token) => token.text === ',');
  const tail = tokens.slice(comma + 1).filter(({ pos }) => pos !== 'PUNCT');
  const [verb, ...others] = tail.filter(isVerb);
  const isAtEdge = verb === tail.at(-1) || (verb === tail[0] && verb?.lemma === 'say');
  return (
    comma > 0 && !!verb && others.length === 0 && isAtEdge && tail[0]!.pos !== 'CCONJ' && isReporting(verb)
  );
}
