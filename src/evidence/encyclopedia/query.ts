import type { Claim } from '../../claims/claim.js';
import { contextOf } from '../../claims/context.js';

export interface LookupQuery {
  readonly claim: string;
  /** Its document's title and the heading that it stands under. Their names are looked up too. */
  readonly headings: readonly string[];
  /** The sentences before it. They choose among a name's meanings, and give a surname its full name. */
  readonly before: readonly string[];
}

export function lookupQuery(claim: string, origin?: Claim): LookupQuery {
  if (!origin) return { claim, headings: [], before: [] };
  const { document, sentence } = origin;
  const headings = document.sentences.filter(
    ({ role, span }) => role === 'heading' && span.start < sentence.span.start,
  );
  const shown = [headings[0], headings.at(-1)].flatMap((heading) =>
    heading && !heading.ignored ? heading.text : [],
  );
  return { claim, headings: [...new Set(shown)], before: contextOf(document, sentence).before };
}
