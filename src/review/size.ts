import { findReference, withoutConnective } from '../language/reference.js';
import type { ProseDocument } from '../documents/document.js';
import { createPause } from '../core/pace.js';
import { triage } from '../claims/triage.js';
import { FileInReview } from './file.js';
import type { ReviewOptions } from './options.js';

/** What a review would ask of the language model, without counting on its cache. */
export interface ReviewSize {
  readonly files: number;
  readonly claims: number;
  readonly requests: number;
}

const REQUESTS_PER_CLAIM = 10;

/** Loads no model and sends nothing. Claims that `options.memory` has seen are left out. */
export async function estimateReview(
  documents: readonly ProseDocument[],
  options: ReviewOptions,
  signal: AbortSignal,
): Promise<ReviewSize> {
  const pause = createPause(signal);
  const size = { files: 0, claims: 0, requests: 0 };
  for (const document of documents) {
    const earlier = size.claims;
    for (const claim of (await FileInReview.open(document, options, pause)).waiting) {
      await pause();
      const { sentence } = claim;
      const isAsked =
        triage(sentence.text).kind === 'general' && triage(sentence.text, claim).kind !== 'project';
      if (!isAsked || options.memory?.hasChecked(sentence.text)) continue;
      size.claims++;
      size.requests += REQUESTS_PER_CLAIM + (findReference(withoutConnective(sentence.text)) ? 1 : 0);
    }
    if (size.claims > earlier) size.files++;
  }
  return size;
}
