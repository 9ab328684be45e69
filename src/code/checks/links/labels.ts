import { languageOf } from '../../../documents/languages.js';
import type { StaleReference } from '../outcome.js';
import type { Page } from '../../page/page.js';
import type { Surroundings } from '../../codebase.js';
import { siteOf } from './site.js';

export const labelKey = (written: string): string => written.toLowerCase().replace(/\s+/g, ' ').trim();

/** Markdown links such as `[text][label]` whose label is not defined. A site generator may define labels elsewhere. */
export function undefinedLabels({ document, lines }: Page, project: Surroundings): StaleReference[] {
  const { text } = document;
  if (languageOf(project.name) !== 'markdown' || siteOf(project.name, project).renderer !== 'github')
    return [];
  const defined = new Set(
    Array.from(text.matchAll(/^[ >]*\[([^[\]]{1,200})\]:/gm), (match) => labelKey(match[1]!)),
  );
  return lines.flatMap(({ sentence: { span }, mentions }) =>
    [
      ...text
        .slice(span.start, span.end + 100)
        .matchAll(/(?<![\w\])\\])\[([^[\]]{3,200})\]\[([^[\]]{0,100})\](?![([])/g),
    ].flatMap((match) => {
      const label = match[2] || match[1]!;
      const start = span.start + match.index;
      const isInCode = mentions.some((mention) => mention.span.start <= start && start < mention.span.end);
      if (
        start >= span.end ||
        isInCode ||
        match[1] === match[2] ||
        /^[,^]|^\W*$/.test(label) ||
        defined.has(labelKey(label))
      )
        return [];
      const message = `This document defines no link "${labelKey(label)}".`;
      return [{ span: { start, end: start + match[0].length }, message, isGuess: defined.size === 0 }];
    }),
  );
}
