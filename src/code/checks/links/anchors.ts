import { posix } from 'node:path';
import { languageOf } from '../../../documents/languages.js';
import type { Surroundings } from '../../codebase.js';
import { markdownOutline, rstOutline, type PageOutline } from './outline.js';
import { siteOf, type Site } from './site.js';
import { lettersOf, slugsOf } from './slugs.js';

/** The anchors of one page, by its renderer's own rule. */
export class Anchors {
  private readonly exact: ReadonlySet<string>;
  private readonly byLetters = new Map<string, string | null>();

  private constructor(
    anchors: readonly string[],
    private readonly site: Site,
  ) {
    this.exact = new Set(anchors.map((anchor) => anchor.toLowerCase()));
    for (const anchor of new Set(anchors))
      this.byLetters.set(lettersOf(anchor), this.byLetters.has(lettersOf(anchor)) ? null : anchor);
  }

  /** Null where they cannot all be known. */
  static of(name: string, text: string, project: Surroundings): Anchors | null {
    const site = siteOf(name, project);
    const outlines = outlinesOf(name, text, site, project, new Set([name]));
    if (outlines.some((outline) => !outline || outline.isGenerated)) return null;
    const all = (key: 'headings' | 'declared'): string[] => outlines.flatMap((outline) => outline![key]);
    const renderer = languageOf(name) === 'restructuredtext' ? 'sphinx' : site.renderer;
    return new Anchors([...slugsOf(all('headings'), renderer), ...all('declared')], site);
  }

  has(anchor: string): boolean {
    // Browsers and hosts have anchors of their own, and footnotes make some.
    if (/^(?:top|readme|L\d+(?:-L\d+)?|fn(?:ref)?[-:\d].*|id\d+|\W*|[/!:].*)$/.test(anchor)) return true;
    if (this.exact.has(anchor.toLowerCase().replace(/^user-content-/, ''))) return true;
    const loosely = [anchor, anchor.replace(/[-_]\d+$/, '')].map(lettersOf);
    return this.site.renderer === 'other' && loosely.some((letters) => this.byLetters.has(letters));
  }

  /** The one anchor that differs from this in punctuation alone. */
  meantBy(anchor: string): string | undefined {
    return this.byLetters.get(lettersOf(anchor)) ?? undefined;
  }
}

/** A page's own, and those of the files that it includes; null for one that cannot be read. */
function outlinesOf(
  name: string,
  text: string,
  site: Site,
  project: Surroundings,
  seen: Set<string>,
): (PageOutline | null)[] {
  const language = languageOf(name);
  const read =
    language === 'restructuredtext'
      ? rstOutline
      : /^m(?:arkdown|dx)$/.test(language ?? '') && markdownOutline;
  if (!read) return [null];
  const outline = read(text);
  const included = outline.includes.flatMap((path) => {
    if (!/\.(?:md|mdx|markdown|rst|txt|inc|html)$/.test(path)) return [];
    const file = [posix.dirname(name), site.root, posix.dirname(site.root), '.']
      .map((folder) => project.index.fileNamed(posix.join(folder, path)))
      .find(Boolean);
    if (!file) return [null];
    return seen.has(file.name) ? [] : outlinesOf(file.name, file.text, site, project, seen.add(file.name));
  });
  return [outline, ...included];
}
