import type { Surroundings } from '../codebase.js';
import type { StaleReference } from './outcome.js';
import type { Page } from '../page/page.js';

export type Check = (page: Page, project: Surroundings) => StaleReference[] | Promise<StaleReference[]>;

export interface Stale extends StaleReference {
  /** The replacement is certain: the finding is no guess, and what is written can only be meant for it. */
  readonly isFixable: boolean;
}

/** A name that may well be a dependency's or the reader's is pointed out once in a document. */
export const guessingOnce =
  (check: Check): Check =>
  async (page, project) => {
    const said = new Set<string>();
    return (await check(page, project)).filter(({ span, message, isGuess, replacement }) => {
      const isRepeated = isGuess && !replacement && said.has(message);
      if (!page.isIgnoredAt(span.start)) said.add(message);
      return !isRepeated;
    });
  };

export const ofLinks =
  (check: Check): Check =>
  async (page, project) =>
    (await check(page, project)).map((stale) => ({ ...stale, isLink: true }));

/** Where checks overlap, the first to speak knows more. */
export async function gatherStale(
  checks: readonly Check[],
  page: Page,
  project: Surroundings,
): Promise<Stale[]> {
  const stale = new Map<number, Stale>();
  for (const check of checks) {
    for (const found of await check(page, project)) {
      const { span, replacement, isGuess } = found;
      if (stale.has(span.start) || page.isIgnoredAt(span.start)) continue;
      const written = page.document.text.slice(span.start, span.end);
      const isFixable =
        !isGuess && !!replacement && project.table.spellings.isSurelyFor(written, replacement);
      stale.set(span.start, { ...found, isFixable });
    }
  }
  return [...stale.values()];
}
