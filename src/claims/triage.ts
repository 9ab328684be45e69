import type { ProseDocument, Sentence } from '../documents/document.js';
import { isEnglish } from '../language/english.js';
import { isIdentifier, tokensOf } from '../language/words.js';
import { leansOnContext } from './stand-alone.js';
import { isOpinion } from './triage/opinion.js';
import { isAboutProject } from './triage/project.js';
import { whyUnknowable } from './triage/unknowable.js';

export { whyNoClaim } from './triage/assertion.js';

/** What a sentence is, and so what may settle it. `reason` is a sentence for the user. */
export type Triage =
  /** Evidence may settle it, or else what the language model knows. */
  | { readonly kind: 'general' }
  /** Only evidence may: no model can know the project, a private or changing fact, or what "It" stands for. */
  | { readonly kind: 'project' | 'needs-evidence'; readonly reason: string }
  /** Nothing may: an opinion, an open question, another language. */
  | { readonly kind: 'unverifiable'; readonly reason: string };

/**
 * `wording` is the claim as it will be checked. `place` is where it stands, if in a document. No model is asked.
 */
export function triage(
  wording: string,
  place?: { readonly document: ProseDocument; readonly sentence: Sentence },
  isProjectName: (name: string) => boolean = () => false,
): Triage {
  const unverifiable = whyNothingSettles(wording);
  if (unverifiable) return { kind: 'unverifiable', reason: unverifiable };
  const usesName = tokensOf(wording).some(
    (word) => /^[a-z_]|_/.test(word) && isIdentifier(word) && isProjectName(word),
  );
  if (usesName || (place && isAboutProject(place.document, place.sentence)))
    return { kind: 'project', reason: 'This is about the project, which no model can know.' };
  if (place?.sentence.symbolic)
    return {
      kind: 'needs-evidence',
      reason: 'This has a formula or a reference, which no model can know the meaning of.',
    };
  const unknowable = whyUnknowable(wording);
  if (unknowable) return { kind: 'needs-evidence', reason: unknowable };
  return place && leansOnContext(wording)
    ? { kind: 'needs-evidence', reason: 'This leans on text around it, so no model can know it.' }
    : { kind: 'general' };
}

function whyNothingSettles(wording: string): string | null {
  if (!isEnglish(wording))
    return 'The claim does not seem to be in English, the only language that the verifier reads.';
  if (/^(?:who|what|when|where|why|how|which)\b[^,]*\?$/i.test(wording))
    return 'This is an open question. Give a statement, or a question with a yes or no answer.';
  return isOpinion(wording) ? 'This is an opinion, so it is neither true nor false.' : null;
}
