import { findAll } from 'domutils';
import { parseDocument } from 'htmlparser2';
import { isWebAddress } from '../../../core/web-source.js';

/** Kiwix ends each article with links to the revision that it was made from, and to its licence. */
export function readFooter(html: string): { permalink?: string; revision?: string; licence?: string } {
  const start = Math.max(
    html.lastIndexOf('<!--htdig_noindex-->'),
    html.lastIndexOf('<div class="zim-footer"'),
  );
  const links = findAll(
    ({ name }) => name === 'a',
    parseDocument(start < 0 ? '' : html.slice(start)).children,
  )
    .map(({ attribs: { href = '' } }) => (URL.canParse(href) ? new URL(href) : undefined))
    .filter((url): url is URL => url !== undefined && isWebAddress(url.href));
  const permalink = links.find(({ searchParams }) => searchParams.has('oldid'));
  const [, terms, version] =
    links.map(({ href }) => /creativecommons\.org\/licenses\/([a-z-]+)\/([\d.]+)/.exec(href)).find(Boolean) ??
    [];
  return {
    permalink: permalink?.href,
    revision: permalink?.searchParams.get('oldid') ?? undefined,
    licence: terms && `CC ${terms.toUpperCase()} ${version}`,
  };
}
