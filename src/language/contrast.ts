import { isVerb, mainClause } from './grammar.js';
import { tag } from './tagger.js';

/** A sentence without the alternative that it rejects at its end, as in "Tin is a metal, not a gas." */
export function withoutContrast(sentence: string): string {
  const tokens = tag(sentence);
  const not = tokens.findLastIndex(({ text }) => text === 'not');
  const comma = tokens[not - (tokens[not - 1]?.pos === 'CCONJ' ? 2 : 1)];
  if (comma?.text !== ',' || tokens.slice(not).some((token) => isVerb(token))) return sentence;
  const kept = `${sentence.slice(0, comma.start)}.`;
  return mainClause(kept).predicate.length > 0 ? kept : sentence;
}
