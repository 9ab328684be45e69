import { DomUtils, parseDocument } from 'htmlparser2';
import { partOf, unpackMarkup } from './zip.js';

/** Its chapters in reading order. */
export function epubToHtml(bytes: Uint8Array): string {
  const files = unpackMarkup(bytes);
  const elements = (path: string, name: string): Record<string, string>[] =>
    DomUtils.findAll(
      (element) => element.name.replace(/^.*:/, '') === name,
      parseDocument(partOf(files, path), { xmlMode: true }).children,
    ).map(({ attribs }) => attribs);
  const index = elements('META-INF/container.xml', 'rootfile')[0]?.['full-path'] ?? 'content.opf';
  const items = new Map(elements(index, 'item').map((item) => [item.id, item]));
  return elements(index, 'itemref')
    .map(({ idref }) => items.get(idref) ?? {})
    .filter((item) => item['media-type']?.includes('html'))
    .map(({ href = '' }) => {
      const chapter = partOf(files, decodeURIComponent(new URL(href, `file:///${index}`).pathname.slice(1)));
      const start = chapter.search(/<body[\s>]/i);
      if (start < 0) throw new Error('a chapter cannot be read, as when the book is locked');
      return chapter.slice(start).replace(/<\/html>\s*$/i, '');
    })
    .join('');
}
