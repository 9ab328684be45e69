import type { Surroundings } from '../../codebase.js';
import { isForeign } from '../../page/others.js';
import type { Page } from '../../page/page.js';
import { missingName, type StaleReference } from '../outcome.js';
import { isKnown } from './references.js';

/** Its first two words are its family. */
const CONSTANT = /(?<![\w<{*])([A-Z][A-Z\d]+_[A-Z\d]+_)[A-Z\d_]*[A-Z\d](?![\w<{*])/g;
const LEAST_MEMBERS = 3;

/** Settings, error codes and environment variables that the code lacks, in a family of which it spells out several. */
export function staleConstants(page: Page, project: Surroundings): StaleReference[] {
  const { text, mentions } = page.document;
  return mentions.flatMap(({ kind, span }) =>
    Array.from(kind === 'link' ? [] : text.slice(span.start, span.end).matchAll(CONSTANT)).flatMap(
      ({ 0: name, 1: family = '', index }) => {
        const start = span.start + index;
        if (isKnown(name, project) || isForeign(name) || !page.isAboutNowAt(start)) return [];
        // Code that has the bare prefix makes the rest as it runs.
        if (project.index.hasName(family) || (familiesOf(project).get(family) ?? 0) < LEAST_MEMBERS)
          return [];
        const replacement = project.table.spellings.slipsOf(name)[0];
        return {
          span: { start, end: start + name.length },
          message: missingName(name),
          replacement,
          isGuess: true,
        };
      },
    ),
  );
}

function familiesOf({ index, table }: Surroundings): Map<string, number> {
  return table.once('families', () => {
    const sizes = new Map<string, number>();
    for (const [name, family = ''] of index.names().join(' ').matchAll(CONSTANT))
      if (index.filesWith(name, (file) => file.isProduct, 1).length > 0)
        sizes.set(family, (sizes.get(family) ?? 0) + 1);
    return sizes;
  });
}
