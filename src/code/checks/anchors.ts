import type { Mention, ProseDocument } from '../../documents/document.js';
import type { StaleReference } from './outcome.js';

/** Renderers make anchors in different ways, so only letters and digits are compared. */
const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Checks links from a Markdown document to its own headings. */
export function anchorChecker({
  path,
  text,
  sentences,
}: ProseDocument): (link: Mention) => StaleReference | null {
  if (!/\.(?:md|markdown)$/i.test(path)) return () => null;
  const headings = letters(
    [
      ...sentences.filter(({ role }) => role === 'heading').map((heading) => heading.text),
      // Struck or ignored words are no prose, but still make the anchor.
      ...(text.match(/^#{1,6} .*/gm) ?? []),
    ].join(' '),
  );
  return (link) => {
    const anchor = link.text.slice(1);
    const wanted = letters(anchor.replace(/[-_]\d+$/, ''));
    if (!/^[\w-]+$/.test(anchor) || /^(?:top|readme|l\d+|)$/.test(wanted)) return null;
    // In raw HTML an anchor is often a placeholder, and a link's definition may never be used.
    if (!text.startsWith('](', link.span.start - 2)) return null;
    if (headings.includes(wanted) || isDeclared(anchor, text)) return null;
    return { span: link.span, message: `This document has no heading for the link "#${anchor}".` };
  };
}

function isDeclared(anchor: string, text: string): boolean {
  return [
    `[](#${anchor})`,
    `"${anchor}"`,
    `'${anchor}'`,
    `=${anchor}`,
    `{#${anchor}`,
    `{ #${anchor}`,
    `(${anchor})=`,
  ].some((form) => text.includes(form));
}
