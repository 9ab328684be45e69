import type { SyntaxNode } from '@lezer/common';
import { decodeHTML } from 'entities/decode';
import { refuseDeepNesting } from '../../limits.js';
import type { Prose } from '../../prose/prose.js';
import { BLOCK, INLINE_CODE, PHRASING, UNREAD } from '../html-elements.js';
import { CITED_AUTHORS, readFormula, readSuperscript } from '../notation.js';

export interface InlineOptions {
  /** In a code comment, `Vec<T>` holds no tag and `__init__` no emphasis. */
  readonly isComment: boolean;
  /** The labels of the document's link definitions, in lower case. */
  readonly labels: ReadonlySet<string>;
  /** Whether `@name` is one of Pandoc's citations. Elsewhere it is a person or a package. */
  readonly citesKeys: boolean;
}

/** Reads the content of a paragraph, heading or cell, or of an inline node, between `start` and `end`. */
export function readInline(
  prose: Prose,
  parent: SyntaxNode,
  options: InlineOptions,
  { start, end, depth } = { start: parent.from, end: parent.to, depth: 0 },
): void {
  refuseDeepNesting(depth);
  let at = start;
  for (let node = parent.firstChild; node && node.from < end; node = node.nextSibling) {
    if (node.from < at) continue;
    prose.text(at, node.from);
    at =
      node.name === 'HTMLTag'
        ? readTag(prose, node, options)
        : (readNode(prose, node, options, depth), node.to);
  }
  prose.text(at, end);
}

function readNode(prose: Prose, node: SyntaxNode, options: InlineOptions, depth: number): void {
  const { from, to } = node;
  const source = prose.source.slice(from, to);
  switch (node.name) {
    case 'Emphasis':
    case 'StrongEmphasis':
      if (options.isComment && /^__\w+__$/.test(source)) return prose.text(from, to);
      return readInline(prose, node, options, { start: from, end: to, depth: depth + 1 });
    case 'InlineCode':
      if (prose.source.endsWith('{math}', from)) return prose.gap(from, to);
      return prose.code(from, to, textBetweenMarks(prose.source, node));
    case 'Link':
      return readLink(prose, node, options, depth);
    case 'Image':
      readTarget(prose, node);
      return prose.omit(from, to);
    case 'Autolink':
      readTarget(prose, node);
      return prose.text(from + 1, to - 1);
    case 'URL':
      prose.link(from, to);
      return prose.text(from, to);
    case 'WikiLink':
      return prose.text(from + Math.max(2, source.indexOf('|') + 1), to - 2);
    case 'InlineNote':
      prose.aside(() => prose.text(from + 2, to - 1));
      return prose.omit(from, to);
    case 'Escape':
      return prose.replace(from, to, source.slice(1));
    case 'Entity':
      return prose.replace(from, to, decodeHTML(source));
    case 'HardBreak':
      return prose.replace(from, to, '\n');
    case 'Math':
      return readFormula(prose, from, to);
    case 'Variable':
      return prose.gap(from, to);
    case 'Emoji':
      return /\S/.test(prose.source.charAt(from - 1)) ? prose.text(from, to) : prose.omit(from, to);
    case 'Omitted':
      if (source.startsWith('[^')) prose.refer(from, to, 'note', source.slice(1, -1));
      else if (source.startsWith('[')) prose.cite(from, to, pandocKeys(source));
      return prose.omit(from, to);
    case 'BareKey': {
      const isAlone = !/[\p{L}\p{N}]/u.test(prose.source.charAt(from - 1)) && prose.source[to] !== '/';
      const keys = options.citesKeys && isAlone && node.parent?.name !== 'Link' ? pandocKeys(source) : [];
      if (keys.length === 0) return prose.text(from, to);
      prose.cite(from, to, keys);
      return prose.replace(from, to, CITED_AUTHORS);
    }
    case 'Strikethrough':
    case 'Comment':
      return prose.omit(from, to);
  }
}

/** Without the cross-references of Quarto and pandoc-crossref, which are written alike. */
function pandocKeys(citation: string): string[] {
  return Array.from(
    citation.matchAll(
      /(?<![\p{L}\p{N}])@(?:\{([^{}]+)\}|([\p{L}\p{N}_]+(?:[:.#$%&+?<>~/-][\p{L}\p{N}_]+)*))/gu,
    ),
    ([, braced, bare]) => braced ?? bare!,
  ).filter((key) => !/^(?:fig|tbl|sec|eq|lst|thm|lem|def)[-:]/i.test(key));
}

/** Leaves out the marks of the quote that a code span may be wrapped in. */
function textBetweenMarks(source: string, node: SyntaxNode): string {
  let text = '';
  for (let mark = node.firstChild; mark?.nextSibling; mark = mark.nextSibling) {
    text += source.slice(mark.to, mark.nextSibling.from);
  }
  return node.parent?.name === 'TableCell' ? text.replaceAll('\\|', '|') : text;
}

function readLink(prose: Prose, node: SyntaxNode, options: InlineOptions, depth: number): void {
  const close = node.getChildren('LinkMark')[1]!;
  const label = prose.source.slice(node.from + 1, close.from);
  const followsName = /\w/.test(prose.source.charAt(node.from - 1));
  const isShortcut = options.labels.has(label.toLowerCase()) || (options.isComment && label.startsWith('`'));
  const isLink = close.to < node.to ? !followsName || node.getChild('URL') : isShortcut;
  if (!isLink) prose.text(node.from, node.from + 1);
  readInline(prose, node, options, { start: node.from + 1, end: close.from, depth: depth + 1 });
  if (!isLink) return prose.text(close.from, node.to);
  readTarget(prose, node, close.to);
  if (prose.source[close.to] !== '(' || close.to === node.to)
    prose.refer(node.from, node.to, 'link', prose.source.slice(close.to + 1, node.to - 1) || label);
}

export function readTarget(prose: Prose, node: SyntaxNode, after = node.from): void {
  const url = node.getChildren('URL').find(({ from }) => from >= after);
  if (!url) return;
  const brackets = prose.source[url.from] === '<' ? 1 : 0;
  prose[node.name === 'Image' ? 'embed' : 'link'](url.from + brackets, url.to - brackets);
}

/** Returns where reading goes on, which is past the closing tag of an element that is not prose. */
function readTag(prose: Prose, node: SyntaxNode, options: InlineOptions): number {
  const { from, to } = node;
  const tag = prose.source.slice(from, to);
  const name = /[\w-]+/.exec(tag)![0].toLowerCase();
  const isKnown = (PHRASING.has(name) || BLOCK.has(name)) && !/^<\/?[A-Z]>/.test(tag);
  const isTypeArgument = /^<\w+>$/.test(tag) && /\w/.test(prose.source.charAt(from - 1));
  if (!isKnown && (options.isComment || isTypeArgument)) prose.text(from, to);
  else if (name === 'br') prose.replace(from, to, ' ');
  else if (BLOCK.has(name)) prose.endBlock();
  else if (tag[1] !== '/' && (INLINE_CODE.has(name) || UNREAD.has(name) || name === 'sup')) {
    const rest = prose.source.slice(to, Math.min(node.parent!.to, to + 2000));
    const length = rest.toLowerCase().indexOf(`</${name}>`);
    if (length < 0) return to;
    const end = to + length + name.length + 3;
    const content = decodeHTML(rest.slice(0, length).replace(/<[^<>]*>/g, ''));
    if (INLINE_CODE.has(name)) prose.code(from, end, content);
    else if (name === 'sup') readSuperscript(prose, from, end, content);
    else prose.omit(from, end);
    return end;
  }
  return to;
}
