import type { ProseDocument, Sentence } from '../documents/document.js';
import { canEvidenceSettle, whyUnverifiable } from './checkable.js';
import { whyNoClaim } from './selection.js';
import { leansOnContext } from './stand-alone.js';
import { projectSentences } from './technical.js';

/** What a sentence is, and so what may settle it. `reason` is a sentence for the user. */
export type Triage =
  /** Evidence may settle it, or else what the language model knows. */
  | { readonly kind: 'general' }
  /** Only evidence may: no model can know the project, a private or changing fact, or what "It" stands for. */
  | { readonly kind: 'project' | 'needs-evidence'; readonly reason: string }
  /** Nothing may: an opinion, an open question, another language. */
  | { readonly kind: 'unverifiable'; readonly reason: string };

/** Why a review passes a sentence over, or null where it asserts something. */
export { whyNoClaim };

/**
 * `wording` is the claim as it will be checked. `place` is where it stands, if in a document. No model is asked.
 */
export function triage(
  wording: string,
  place?: { readonly document: ProseDocument; readonly sentence: Sentence },
): Triage {
  const reason = whyUnverifiable(wording);
  if (reason !== null)
    return { kind: canEvidenceSettle(wording) ? 'needs-evidence' : 'unverifiable', reason };
  if (!place) return { kind: 'general' };
  if (!projectTests.has(place.document)) projectTests.set(place.document, projectSentences(place.document));
  if (projectTests.get(place.document)!(place.sentence))
    return { kind: 'project', reason: 'This is about the project, which no model can know.' };
  return leansOnContext(wording)
    ? { kind: 'needs-evidence', reason: 'This leans on text around it, so no model can know it.' }
    : { kind: 'general' };
}

const projectTests = new WeakMap<ProseDocument, (sentence: Sentence) => boolean>();
