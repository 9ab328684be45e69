import { isBaseForm, mainClause } from '../../language/grammar.js';
import { termsOf } from '../../language/terms.js';
import { wordSet } from '../../language/word-set.js';

const OWN_TEXT = wordSet(
  'essay paper thesis report article chapter section paragraph draft note review summary',
);
const INFERENCE =
  /^(?:therefore|thus|hence|so,|overall|in (?:short|sum|summary|conclusion|other words)|to (?:sum up|conclude))/i;
/** With fewer words of content, and no name or number, a sentence only leads from one point to the next. */
const FEWEST_TERMS = 4;

/** Whether a sentence is the writer's own: a transition, a conclusion, advice, or a word on the text or its author. */
export function isOwnVoice(text: string): boolean {
  const { subject, predicate } = mainClause(text);
  const [first] = subject;
  if (/^(?:i|we|my|our)$/i.test(first?.text ?? '') || /^let(?: us|['’]s)\b/i.test(text)) return true;
  const isPointer = /^(?:this|next|following|previous)$/;
  if (subject.some(({ lemma }) => isPointer.test(lemma)) && OWN_TEXT.has(subject.at(-1)!.lemma)) return true;
  // A name or a figure comes from somewhere, whatever the sentence does with it.
  if (/\d| \p{Lu}\p{Ll}/u.test(text)) return false;
  const [verb] = predicate;
  const isAdvice = !!verb && (/^(?:should|must|ought)$/.test(verb.text) || (!first && isBaseForm(verb)));
  const isComment = subject.length === 1 && /^(?:this|that)$/i.test(first!.text);
  return isAdvice || isComment || INFERENCE.test(text) || termsOf(text).length < FEWEST_TERMS;
}
