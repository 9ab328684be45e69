import { createPause } from '../../core/pace.js';
import type { Source } from '../../core/places.js';
import { linkTo } from '../../core/web-source.js';
import { addPassage, type Passage } from '../passage.js';
import type { ArticleText } from './markup.js';

export interface Article extends Pick<ArticleText, 'meanings'> {
  readonly title: string;
  readonly passages: readonly Passage[];
}

/** A wiki or a ZIM file. Whatever cannot be answered rejects; an empty answer means that there is no such article. */
export interface Encyclopedia {
  /** For each title, that of the article which has it or to which it redirects. */
  resolve(titles: readonly string[], signal: AbortSignal): Promise<(string | undefined)[]>;
  /** Titles that add a qualifier to a name, such as "Mercury (planet)". */
  namesakes?(name: string, signal: AbortSignal): Promise<string[]>;
  /** Titles of the articles that fit the keywords, the best first. */
  search?(keywords: readonly string[], signal: AbortSignal): Promise<string[]>;
  read(title: string, signal: AbortSignal): Promise<Article | undefined>;
}

export interface Provenance {
  readonly title: string;
  readonly credit: string;
  readonly revision?: string;
  /** The web address of that revision. */
  readonly permalink?: string;
  /** The ZIM file or the permalink, and the article's path in a ZIM file. */
  readonly path: string;
  readonly entry?: string;
}

export async function articleOf(
  { sections, meanings }: ArticleText,
  provenance: Provenance,
): Promise<Article> {
  const { title, credit, revision, permalink, path, entry } = provenance;
  const pause = createPause();
  const passages: Passage[] = [];
  for (const { heading, anchor, lines } of sections) {
    const label = `${title}${heading && ` § ${heading}`}${revision ? `, revision ${revision}` : ''}`;
    const address = permalink && (anchor ? `${permalink}#${encodeURIComponent(anchor)}` : permalink);
    for (const { text, quote = text } of lines) {
      await pause();
      const line = entry ? passages.length : 0;
      const cite = (): Source => ({
        path,
        range: { start: { line, character: 0 }, end: { line, character: entry ? text.length : 0 } },
        page: {
          title: label,
          ...(address && { url: linkTo(address, quote) }),
          credit,
          ...(entry && { entry }),
        },
      });
      addPassage(passages, { text, headings: heading ? [title, heading] : [title], cite });
    }
  }
  return { title, passages, meanings };
}
