import { isComment, isTag, type ChildNode, type Element } from 'domhandler';
import { findOne } from 'domutils';
import { parseDocument } from 'htmlparser2';
import { splitSentences } from '../../language/sentences.js';
import { readableRuns } from '../sources/prose.js';
import { rowsOf } from './tables.js';
import { classesOf, isAside, isBlock, visibleText } from './visible-text.js';

/** What an article's HTML says, as plain data that can be cached. */
export interface ArticleText {
  readonly sections: readonly Section[];
  /** For a page that only lists the meanings of a name: each article that it links to, with its line. */
  readonly meanings?: readonly { readonly title: string; readonly text: string }[];
}

export interface Section {
  /** Empty for the lead. */
  readonly heading: string;
  readonly anchor?: string;
  readonly lines: { readonly text: string; readonly quote?: string }[];
}

/** Reads the HTML of MediaWiki's parsers, as a wiki serves it or as Kiwix packs it. */
export function readMarkup(html: string, isDisambiguation = false): ArticleText {
  const { children } = parseDocument(html);
  const sections: Section[] = [{ heading: '', lines: [] }];
  const items: Element[] = [];
  let isFooter = false;
  const add = (text: string, quote?: string): void => {
    for (const run of readableRuns(text.trim()))
      if (/[\p{L}\p{N}]/u.test(run)) sections.at(-1)!.lines.push({ text: run, ...(quote && { quote }) });
  };
  const walk = (nodes: readonly ChildNode[]): void => {
    const inline: ChildNode[] = [];
    const flush = (): void => {
      const text = visibleText(inline.splice(0));
      if (text) for (const { start, end } of splitSentences(text)) add(text.slice(start, end));
    };
    for (const node of nodes) {
      if (isComment(node) && node.data.endsWith('htdig_noindex')) isFooter = !node.data.startsWith('/');
      if (isFooter || (isTag(node) && isAside(node))) continue;
      if (!isBlock(node)) {
        inline.push(node);
        continue;
      }
      flush();
      if (node.name === 'li') items.push(node);
      if (node.name === 'table') for (const { text, quote } of rowsOf(node)) add(text, quote);
      else if (!/^h\d$/.test(node.name)) walk(node.children);
      else sections.push({ heading: visibleText(node.children), anchor: anchorOf(node), lines: [] });
    }
    flush();
  };
  walk([findOne(({ attribs }) => attribs.id === 'mw-content-text', children) ?? children].flat());

  // Kiwix drops the box that marks such a page, which leaves its opening: "Mercury may refer to:".
  const listsMeanings =
    isDisambiguation ||
    findOne((element) => classesOf(element).includes('dmbox'), children) !== null ||
    sections[0]!.lines.slice(0, 2).some(({ text }) => /\brefers? to:$/.test(text));
  return listsMeanings ? { sections: [], meanings: items.flatMap(meaningOf) } : { sections };
}

function anchorOf(heading: Element): string | undefined {
  return (findOne((inner) => classesOf(inner).includes('mw-headline'), heading.children) ?? heading).attribs
    .id;
}

function meaningOf(item: Element): NonNullable<ArticleText['meanings']> {
  const own = item.children.filter((node) => !isBlock(node));
  const link = findOne(({ name }) => name === 'a', own);
  const title = link && !classesOf(link).includes('new') && link.attribs.title;
  return title ? [{ title, text: visibleText(own) }] : [];
}
