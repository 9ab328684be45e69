import { unescape } from 'node:querystring';
import type { Span } from '../../../core/places.js';
import type { Mention, ProseDocument } from '../../../documents/document.js';
import { languageOf } from '../../../documents/languages.js';
import type { StaleReference } from '../outcome.js';
import type { Page } from '../../page/page.js';
import type { Check } from '../stale.js';
import type { Surroundings } from '../../codebase.js';
import { Anchors } from './anchors.js';
import { labelKey } from './labels.js';
import { missingFile } from './missing.js';
import { siteOf, type Site } from './site.js';
import { targetOf, type Target } from './targets.js';

/** Links to files and anchors that do not exist. */
export const staleLinks: Check = (page, project) => staleAmong('', page, project);

/** In a record of the past, only the links within the page can be checked, and a site may show it among other pages. */
export const staleOwnAnchors: Check = async (page, project) =>
  (await staleAmong('#', page, project)).map((stale) => ({ ...stale, isGuess: true }));

async function staleAmong(prefix: string, page: Page, project: Surroundings): Promise<StaleReference[]> {
  const checker = new LinkChecker(page.document, project);
  const stale: (StaleReference | null)[] = [];
  const links = page.document.mentions.filter(({ kind }) => kind === 'link');
  for (const link of links.filter(({ text }) => text.startsWith(prefix))) {
    await project.pause();
    stale.push(await checker.check(link));
  }
  return stale.filter((reference) => reference !== null);
}

class LinkChecker {
  private readonly site: Site;
  private own: Anchors | null | undefined;
  private labels: Set<string> | undefined;

  constructor(
    private readonly document: ProseDocument,
    private readonly project: Surroundings,
  ) {
    this.site = siteOf(project.name, project);
  }

  async check(link: Mention): Promise<StaleReference | null> {
    const { project, document } = this;
    const [, written = '', anchor = ''] = /^([^#?]*)[^#]*#?(.*)/s.exec(link.text) ?? [];
    if (/%(?![\da-f]{2})/i.test(written) || this.isUnusedDefinition(link.span)) return null;
    if (written === '') {
      // In raw HTML an anchor is often a placeholder.
      const isMarkup = /(?:\]\(|\]: *)<?$/.test(
        document.text.slice(Math.max(0, link.span.start - 6), link.span.start),
      );
      // So is that of a symbol which is a link only for the sake of its tooltip.
      const isTooltip =
        /\[[^\p{L}\p{N}[\]]+\]\($/u.test(
          document.text.slice(Math.max(0, link.span.start - 20), link.span.start),
        ) && document.text.startsWith(' "', link.span.end);
      return isMarkup && !isTooltip ? this.checkAnchor(link, anchor, project.name) : null;
    }
    const target = targetOf(unescape(written), this.site, project);
    if (!target) return null;
    const page = target.readings.find((path) => project.paths.has(path));
    const stale = page ? this.checkAnchor(link, anchor, page) : await this.checkFile(link, written, target);
    // An address names a branch, which may not be the one at hand.
    return stale && written.startsWith('http') ? { ...stale, isGuess: true } : stale;
  }

  private async checkFile(link: Mention, written: string, target: Target): Promise<StaleReference | null> {
    if (!target.mustExist) return null;
    for (const path of target.readings) if (await this.project.exists(path)) return null;
    return missingFile(target.readings[0]!, written, link.span, this.document.text, this.project);
  }

  private checkAnchor(link: Mention, written: string, page: string): StaleReference | null {
    const anchors = written === '' || /[{}<>$]/.test(written) ? null : this.anchorsOf(page);
    const anchor = unescape(written);
    if (!anchors || anchors.has(anchor)) return null;
    const meant = anchors.meantBy(anchor);
    const isLocated = this.document.text.slice(link.span.start, link.span.end) === link.text;
    return {
      span: isLocated ? { start: link.span.end - written.length - 1, end: link.span.end } : link.span,
      message: `${page === this.project.name ? 'This document' : page} has no heading for the link "#${written}".`,
      ...(isLocated && meant && { replacement: `#${meant}` }),
    };
  }

  private anchorsOf(page: string): Anchors | null {
    const { project, document } = this;
    if (page === project.name) {
      if (this.own === undefined) this.own = Anchors.of(page, document.text, project);
      return this.own;
    }
    const file = project.index.fileNamed(page);
    return file ? project.table.once(`anchors ${page}`, () => Anchors.of(page, file.text, project)) : null;
  }

  /** No reader sees a Markdown definition that nothing refers to. */
  private isUnusedDefinition({ start }: Span): boolean {
    const { text, path } = this.document;
    const label = /\[([^[\]\n]+)\]:\s*<?$/.exec(text.slice(Math.max(0, start - 200), start))?.[1];
    if (label === undefined || languageOf(path) === 'restructuredtext') return false;
    this.labels ??= new Set(
      Array.from(text.matchAll(/\[([^[\]]{1,200})\](?!: *\S*[#./]\S*$)/gm), (match) => labelKey(match[1]!)),
    );
    return !this.labels.has(labelKey(label));
  }
}
