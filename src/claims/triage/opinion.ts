import { has, isVerb, mainClause } from '../../language/grammar.js';
import type { Token } from '../../language/tagger.js';
import { wordSet } from '../../language/word-set.js';

/** A sentiment lexicon will not do: it has "safe", "toxic" and "illegal" too, which state facts. */
const TASTE =
  wordSet(`beautiful ugly boring delicious disgusting overrated underrated awesome amazing awful terrible
  wonderful lovely gorgeous tasty fantastic dull elegant brilliant horrible superb charming annoying stunning
  best worst greatest finest coolest nicest prettiest funniest better worse nicer prettier tastier`);
const ATTITUDES = wordSet('think feel believe love hate like prefer hope wish guess suspect');

/** A judgement with no fact in it. "Einstein was a brilliant physicist born in 1950" has one, and so is none. */
export function isOpinion(text: string): boolean {
  const { subject, predicate } = mainClause(text);
  const [verb, ...said] = predicate;
  if (!verb || said.some(({ pos }) => pos === 'NUM')) return false;
  const isOwnView = /^(?:i|we)$/.test(subject[0]?.lemma ?? '') && ATTITUDES.has(verb.lemma);
  if (isOwnView || /^(?:in (?:my|our) (?:opinion|view)|personally)\b/i.test(text))
    return !said.some(({ pos }) => pos === 'PROPN') || said.some(({ text }) => TASTE.has(text));
  return /^(?:be|look|sound|taste)$/.test(verb.lemma) && onlyJudges(said);
}

/** What follows "is": a word of taste, and no further verb, or name other than what it is ranked among. */
function onlyJudges(said: readonly Token[]): boolean {
  const at = said.findIndex((word) => TASTE.has(word.text) || !has(word, 'DET', 'ADV', 'ADJ', 'PART'));
  if (!TASTE.has(said[at]?.text ?? '')) return false;
  const after = said.slice(at + 1);
  if (after[0]?.text === '-' || after.some(isVerb)) return false;
  // "Worse in winter" and "the best conductor of heat" compare by a measure.
  const [next, link, measure] = after;
  if (/^(?:better|worse)$/.test(said[at]!.text) && next?.pos === 'ADP' && next.text !== 'than') return false;
  if (link?.text === 'of' && has(measure, 'NOUN') && !/^(?:kind|sort|type|form)$/.test(next!.lemma))
    return false;
  const ranks = /(?:st|er|worse)$/.test(said[at]!.text) || /^mo(?:st|re)$/.test(said[at - 1]?.text ?? '');
  return ranks || !after.some(({ pos }) => pos === 'PROPN');
}
