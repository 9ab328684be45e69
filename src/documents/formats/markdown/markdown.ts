import type { SyntaxNode } from '@lezer/common';
import type { MarkdownParser } from '@lezer/markdown';
import { Excerpt } from '../../prose/excerpt.js';
import type { Prose } from '../../prose/prose.js';
import { frontMatterLength } from '../front-matter.js';
import { readHtml } from '../html.js';
import { readInline, readTarget, type InlineOptions } from './inline.js';
import { endOfCode } from './open-fence.js';
import { createParser } from './syntax.js';

const standard = createParser();
/** MyST writes admonitions as fences. */
const PROSE_FENCE =
  /^\{(note|tip|hint|important|warning|caution|attention|danger|error|seealso|admonition)\}/;

export function read(prose: Prose): void {
  const [body, start] = [new Excerpt(), frontMatterLength(prose.source)];
  const hasBibliography = /^(?:bibliography|references):/m.test(prose.source.slice(0, start));
  body.copy(prose.source, start, prose.source.length);
  prose.within(body, () => readMarkdown(prose, standard, false, hasBibliography));
}

export function readMarkdown(
  prose: Prose,
  parser: MarkdownParser = standard,
  isComment = false,
  hasBibliography = false,
): void {
  const definitions = prose.source.matchAll(/^[ >]{0,12}\[([^[\]\n]+)\]:/gm);
  const labels = new Set(Array.from(definitions, (match) => match[1]!.toLowerCase()));
  const keys = Array.from(
    prose.source.matchAll(/(?<!\])\[(@[^[\]]{1,500})\](?![([:])/g),
    (match) => match[1]!,
  );
  const citesKeys = hasBibliography || (!isComment && keys.some((key) => !labels.has(key.toLowerCase())));
  // The parser takes no table whose rule ends in a space.
  const trimmed = Excerpt.replacing(prose.source, /(?<=\|)[ \t]+$/gm, () => '');
  prose.within(trimmed, () =>
    readChildren(prose, parser.parse(trimmed.text).topNode, { isComment, labels, citesKeys }),
  );
}

function readChildren(prose: Prose, parent: SyntaxNode, options: InlineOptions): void {
  for (let node = parent.firstChild; node; node = node.nextSibling) readBlock(prose, node, options);
}

function readBlock(prose: Prose, node: SyntaxNode, options: InlineOptions): void {
  const level = /Heading(\d)$/.exec(node.name)?.[1];
  if (level) return prose.heading(Number(level), () => readInline(prose, node, options));
  switch (node.name) {
    case 'Paragraph':
    case 'Task':
      readInline(prose, node, options);
      return prose.endBlock();
    case 'ListItem':
      prose.structure().openItem();
      readChildren(prose, node, options);
      return prose.structure().closeItem();
    case 'Table':
      prose.structure().openTable();
      readChildren(prose, node, options);
      return prose.structure().closeTable();
    case 'TableHeader':
    case 'TableRow':
      return readRow(prose, node, options);
    case 'FencedCode':
      return readFence(prose, node, options);
    case 'CodeBlock':
    case 'TemplateCode':
      return prose.codeBlock(node.from, node.to);
    case 'HTMLBlock':
    case 'CommentBlock':
      return readHtmlBlock(prose, node);
    case 'ProcessingInstructionBlock':
      if (prose.source.slice(node.from, node.to).includes('?>')) return;
      return prose.notice(node.from, '"<?" is never closed, so the text after it was not read.');
    case 'LinkReference':
    case 'Indented': {
      const label = /^\s*\[([^\]]+)\]:/.exec(prose.source.slice(node.from, node.from + 1000))?.[1];
      const end = label === undefined ? undefined : prose.define(label);
      if (node.name === 'Indented') readChildren(prose, node, options);
      else readTarget(prose, node);
      return end?.();
    }
    case 'Unclosed':
      return prose.notice(node.from, 'This formula or template block is never closed, so it was not read.');
    default:
      return readChildren(prose, node, options);
  }
}

function readRow(prose: Prose, row: SyntaxNode, options: InlineOptions): void {
  prose.structure().startRow(row.name === 'TableHeader');
  prose.structure().startCell();
  // An empty cell has no node, so columns are counted by their delimiters.
  for (let node = row.firstChild; node; node = node.nextSibling) {
    if (node.name === 'TableCell') readInline(prose, node, options);
    else if (node.from > row.from) prose.structure().startCell();
  }
}

function readFence(prose: Prose, node: SyntaxNode, options: InlineOptions): void {
  const content = new Excerpt();
  for (const { from, to } of node.getChildren('CodeText')) content.copy(prose.source, from, to);
  const info = node.getChild('CodeInfo');
  const [opener, closer] = node.getChildren('CodeMark').map(({ from, to }) => prose.source.slice(from, to));
  const end = endOfCode(content.text);
  const takesNextBlock = new RegExp(`^${opener}\\w`, 'm').test(content.text.slice(end));
  const isOpen = !options.isComment && (!closer || takesNextBlock);
  if (isOpen)
    prose.notice(node.from, 'This code fence is never closed. Reading went on where prose seems to resume.');
  if (info && PROSE_FENCE.test(prose.source.slice(info.from, info.to))) {
    const withoutOptions = Excerpt.replacing(content.text, /^:[\w-]+:.*$/gm, () => '');
    prose.within(content, () => prose.within(withoutOptions, () => readMarkdown(prose)));
  } else if (isOpen && end < content.text.length) {
    prose.codeBlock(node.from, content.toSource({ start: end, end }).start, content.text.slice(0, end));
    const rest = new Excerpt();
    rest.copy(content.text, end, content.text.length);
    if (closer) rest.replace(content.text.length, content.text.length, `\n${closer}`);
    prose.within(content, () => prose.within(rest, () => readMarkdown(prose)));
  } else prose.codeBlock(node.from, node.to, content.text);
}

/** Many generators read Markdown between block tags, so code spans and emphasis there count as such. */
function readHtmlBlock(prose: Prose, node: SyntaxNode): void {
  const html = new Excerpt();
  let start = node.from;
  for (const mark of [...node.getChildren('QuoteMark'), { from: node.to, to: node.to }]) {
    html.copyReplacing(prose.source, MARKDOWN_IN_HTML, asHtml, { start, end: mark.from });
    start = mark.to;
  }
  // An element that a later block closes is no fault.
  const raw = /<(script|pre|style|textarea)\b/i.exec(html.text)?.[1]?.toLowerCase();
  const ahead = raw && prose.source.slice(node.to, node.to + LOOK_AHEAD).toLowerCase();
  const isWhole = ahead !== undefined && !ahead.includes(`</${raw}`);
  prose.within(html, () => readHtml(prose, 0, html.text.length, isWhole));
}

const LOOK_AHEAD = 20_000;
const MARKDOWN_IN_HTML = /```[^]*?```|`[^`\n]+`|\*\*|!?\[(?=[^[\]\n]{0,200}\]\()|\]\([^()\s]*\)/g;

function asHtml(markdown: string): string {
  if (!markdown.startsWith('`')) return '';
  const element = markdown.startsWith('```') ? 'pre' : 'code';
  return `<${element}>${markdown.replaceAll('`', '').replaceAll('<', '&lt;')}</${element}>`;
}
