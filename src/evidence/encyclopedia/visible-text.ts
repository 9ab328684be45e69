import { isTag, isText, type ChildNode, type Element } from 'domhandler';

/** What MediaWiki and Kiwix put around an article's own statements: notes, navigation, captions and references. */
const ASIDES = {
  tags: new Set('head script style nav footer figure cite h1'.split(' ')),
  classes: new Set(
    `reference references reflist refbegin mw-ref mw-editsection toc navbox sidebar hatnote noprint metadata thumb
    gallery shortdescription infobox-image infobox-caption sistersitebox zim-footer`.split(/\s+/),
  ),
};

export const classesOf = ({ attribs }: Element): string[] => attribs.class?.split(/\s+/) ?? [];

export function isAside(element: Element): boolean {
  return (
    ASIDES.tags.has(element.name) ||
    classesOf(element).some((name) => ASIDES.classes.has(name)) ||
    /display:\s*none/.test(element.attribs.style ?? '')
  );
}

const BLOCKS = new Set(
  `html body main article section details summary div p blockquote center pre ul ol li dl dt dd table tr br
  h2 h3 h4 h5 h6`.split(/\s+/),
);

export const isBlock = (node: ChildNode): node is Element => isTag(node) && BLOCKS.has(node.name);

/** On one line. What a browser would put on lines of its own is set off by commas. */
export function visibleText(nodes: readonly ChildNode[]): string {
  return rawText(nodes)
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .reduce((text, line) => (text ? `${text}${/[,;:.]$/.test(text) ? '' : ','} ${line}` : line), '');
}

function rawText(nodes: readonly ChildNode[]): string {
  return nodes
    .map((node) => {
      if (isText(node)) return node.data.replaceAll('\n', ' ').replace(/[\u00ad\u200b]/g, '');
      if (!isTag(node) || isAside(node)) return '';
      if (classesOf(node).some((name) => name.startsWith('mwe-math-fallback'))) return node.attribs.alt ?? '';
      const text = rawText(node.children);
      // Or ten to the 24th would read as 1024.
      if (node.name === 'sup' && /^[-−]?\d/.test(text)) return `^${text}`;
      if (node.name === 'td' || node.name === 'th') return ` ${text} `;
      return BLOCKS.has(node.name) ? `\n${text}\n` : text;
    })
    .join('');
}
