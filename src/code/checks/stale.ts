import type { Surroundings } from '../codebase.js';
import type { StaleReference } from './outcome.js';
import type { Page } from '../page/page.js';

export type Check = (page: Page, project: Surroundings) => StaleReference[] | Promise<StaleReference[]>;

export interface Stale extends StaleReference {
  /** The replacement is certain: the finding is no guess, and what is written can only be meant for it. */
  readonly isFixable: boolean;
}

/** Where checks overlap, the first to speak knows more. A guess is made once in a document. */
export async function gatherStale(
  checks: readonly Check[],
  page: Page,
  project: Surroundings,
): Promise<Stale[]> {
  const stale = new Map<number, Stale>();
  const said = new Set<string>();
  for (const check of checks) {
    for (const found of await check(page, project)) {
      const { span, message, replacement, isGuess } = found;
      if (stale.has(span.start) || page.isIgnoredAt(span.start) || (isGuess && said.has(message))) continue;
      said.add(message);
      const written = page.document.text.slice(span.start, span.end);
      const isFixable =
        !isGuess && !!replacement && project.table.spellings.isSurelyFor(written, replacement);
      stale.set(span.start, { ...found, isFixable });
    }
  }
  return [...stale.values()];
}
