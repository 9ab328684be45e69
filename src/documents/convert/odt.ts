import { escapeUTF8 } from 'entities/escape';
import { Parser } from 'htmlparser2';
import { partOf, unpackMarkup } from './zip.js';

const ELEMENTS: Readonly<Record<string, string>> = {
  'text:p': 'p',
  'text:list': 'ul',
  'text:list-item': 'li',
  'table:table': 'table',
  'table:table-row': 'tr',
  'table:table-cell': 'td',
};
const SPACES = /^text:(?:s|tab|line-break)$/;
const UNREAD =
  /^(?:text:(?:tracked-changes|note-citation|table-of-content)|office:(?:annotation|binary-data|scripts)|svg:\w+)$/;

/** In the same shape as a converted .docx: footnotes at the end, and no comments or deleted text. */
export function odtToHtml(bytes: Uint8Array): string {
  const body: string[] = [];
  const notes: string[][] = [];
  const raised = new Set<string>();
  const closers: (() => void)[] = [];
  let [output, style, isHeader] = [body, '', false];
  const wrap = (tag: string, attributes = ''): (() => void) => {
    output.push(`<${tag}${attributes}>`);
    return () => output.push(`</${tag}>`);
  };
  const divert = (to: string[]): (() => void) => {
    const before = output;
    output = to;
    return () => (output = before);
  };
  const enter = (name: string, attributes: Record<string, string>): (() => void) | undefined => {
    if (name === 'style:style') style = attributes['style:name'] ?? '';
    if (/^(?:super|[1-9])/.test(attributes['style:text-position'] ?? '')) raised.add(style);
    if (SPACES.test(name)) output.push(' ');
    if (UNREAD.test(name)) return divert([]);
    if (name === 'text:h') return wrap(`h${Math.min(Number(attributes['text:outline-level']) || 1, 6)}`);
    if (name === 'text:a') return wrap('a', ` href="${escapeUTF8(attributes['xlink:href'] ?? '')}"`);
    if (name === 'text:span' && raised.has(attributes['text:style-name'] ?? '')) return wrap('sup');
    if (name === 'text:note') {
      const number = notes.push([]);
      output.push(`<sup><a href="#footnote-${number}">[${number}]</a></sup>`);
      return divert(notes.at(-1)!);
    }
    if (name === 'table:table-header-rows') {
      isHeader = true;
      return () => (isHeader = false);
    }
    const tag = Object.hasOwn(ELEMENTS, name) && ELEMENTS[name];
    return tag ? wrap(tag === 'td' && isHeader ? 'th' : tag) : undefined;
  };
  new Parser(
    {
      onopentag: (name, attributes) => closers.push(enter(name, attributes) ?? (() => undefined)),
      onclosetag: () => closers.pop()?.(),
      ontext: (text) => output.push(escapeUTF8(text)),
    },
    { xmlMode: true },
  ).end(partOf(unpackMarkup(bytes), 'content.xml'));
  const items = notes.map((note, at) => `<li id="footnote-${at + 1}">${note.join('')}</li>`);
  return body.join('') + (items.length > 0 ? `<ol>${items.join('')}</ol>` : '');
}
