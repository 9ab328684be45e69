import { slug as githubSlug } from 'github-slugger';
import type { Renderer } from './site.js';

/** The anchors that a renderer gives to a page's headings, which are plain text and in order. */
export function slugsOf(headings: readonly string[], renderer: Renderer): string[] {
  if (renderer === 'mkdocs') return numbered(headings.map(pythonMarkdownSlug), '_');
  // Docusaurus uses GitHub's rule, and so does MyST besides that of Docutils. mdBook's comes to the same.
  const slugs = numbered(
    headings.map((heading) => githubSlug(heading)),
    '-',
  );
  return renderer === 'sphinx' ? [...slugs, ...headings.map(docutilsId)] : slugs;
}

export const docutilsId = (text: string): string =>
  toAscii(text)
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^[-\d]+|-$/g, '');

const pythonMarkdownSlug = (text: string): string =>
  toAscii(text)
    .replace(/[^\w\s-]/g, '')
    .trim()
    .replace(/[-\s]+/g, '-');

const toAscii = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\P{ASCII}/gu, '')
    .toLowerCase();

/** What the rules of all renderers have in common. */
export const lettersOf = (anchor: string): string =>
  anchor
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function numbered(slugs: readonly string[], joint: string): string[] {
  const seen = new Map<string, number>();
  return slugs.map((slug) => {
    const count = seen.get(slug) ?? 0;
    seen.set(slug, count + 1);
    return count === 0 ? slug : `${slug}${joint}${count}`;
  });
}
