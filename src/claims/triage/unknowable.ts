import { isBaseForm, mainClause } from '../../language/grammar.js';
import { tag } from '../../language/tagger.js';

const NOW =
  /\b(?:right now|at the moment|currently|tonight|tomorrow|yesterday|(?:this|last|next) (?:morning|evening|night|week|month|quarter)|(?:current|latest|today's) (?:\w+ )?(?:price|version|release))\b/;

/** Why a source may settle a claim although no model can know it, as a sentence; or null. */
export function whyUnknowable(claim: string): string | null {
  const { subject, predicate } = mainClause(claim);
  const [first] = tag(claim);
  // A condition makes a general rule of it: "If I drop my keys, they fall."
  if (first?.lemma === 'if') return null;
  const [verb] = predicate;
  const isOrder = verb && subject.length === 0 && (isBaseForm(verb) || /^do$/i.test(verb.text));
  if (first?.lemma === 'please' || (isOrder && !claim.endsWith('?')))
    return 'This is an instruction, so it is neither true nor false.';
  const isTitle = subject[1]?.pos === 'PROPN';
  if (/^(?:i|my|we|our)$/i.test(subject[0]?.text ?? '') && !isTitle)
    return 'This is a private fact, which no model can know. It needs a source.';
  return NOW.test(claim.replace(/^./, (letter) => letter.toLowerCase()))
    ? 'This changes too fast for a model to know it. It needs a current source.'
    : null;
}
