import { eld } from 'eld/extrasmall';
import { mainClause } from './grammar.js';
import { isInDictionary } from './tagger.js';

/**
 * Neither test is enough for one sentence. The detector takes "Pandas eat bamboo" for another language, and the
 * dictionary lacks technical terms. So a text is foreign only where both find it so.
 */
export function isEnglish(text: string): boolean {
  const count = (letters: RegExp): number => text.match(letters)?.length ?? 0;
  if (count(/\p{Script=Latin}/gu) < count(/\p{L}/gu) / 2) return false;
  // Names keep their own language.
  const words = text.match(/(?<= )\p{Ll}+(?=[.,;:!?]?(?: |$))/gu) ?? [];
  const unknown = words.filter((word) => !isInDictionary(word)).length;
  if (unknown <= words.length / 5 || (unknown === 1 && mainClause(text).subject.length > 0)) return true;
  const detected = eld.detect(text);
  const scores = detected.getScores();
  return (scores.en ?? 0) >= 0.9 * (scores[detected.language] ?? 0);
}
