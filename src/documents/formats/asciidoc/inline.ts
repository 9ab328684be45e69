import { decodeHTML } from 'entities/decode';
import type { Prose } from '../../prose/prose.js';
import { readSuperscript } from '../notation.js';

const WORD = String.raw`[\p{L}\p{N}]`;
const MARKUP = new RegExp(
  [
    String.raw`\\(?<escaped>[*_\x60#{+^~<[])`,
    String.raw`(?<quote>["']\x60(?=\S)|\x60["'])`,
    String.raw`(?<ticks>\x60\x60?)\+?(?<code>[^\x60]{1,500}?)\+?\k<ticks>`,
    String.raw`(?<!${WORD}|\+)(?<pluses>\+{1,3})(?<passed>[^\s+](?:[^+]{0,500}[^\s+])?)\k<pluses>(?!${WORD})`,
    String.raw`(?<macro>footnote(?:ref)?|link|xref|mailto|image|icon|kbd|btn|menu|pass|stem|latexmath|asciimath|anchor|indexterm2?|cite|https?|link[a-z]{1,9}):(?<target>[^\s[\]]{0,500})\[(?<label>(?:[^[\]]|\[[^[\]]{0,500}\]){0,2000})\]`,
    String.raw`(?<url>https?://[^\s<>[\]]*[^\s<>[\].,;:!?)'"])`,
    String.raw`<<(?<reference>[^<>,]{1,200})(?:,\s*(?<title>[^<>]{1,500}))?>>`,
    String.raw`(?<hidden>\[\[\[?[^[\]]{1,200}\]\]\]?|\(\(\([^()]{1,200}\)\)\)|(?<= )\+$)`,
    String.raw`(?:\[[.#\w -]{1,60}\])?(?:(?<double>\*\*|__|##)(?<inner>[^]{1,1000}?)\k<double>|(?<!${WORD})(?<single>[*_#])(?<constrained>\S|\S[^]{0,1000}?\S)\k<single>(?!${WORD}))`,
    String.raw`\^(?<superscript>[^\s^]{1,40})\^`,
    String.raw`~(?<subscript>[^\s~]{1,40})~`,
    String.raw`\{(?<attribute>[\w-]{1,60})\}(?<linkLabel>[^\s[\]]{0,500}\[[^[\]]{1,500}\])?`,
    String.raw`(?<entity>&#?\w{1,20};)`,
  ].join('|'),
  'gmu',
);

export type Attributes = ReadonlyMap<string, string>;

export function readInline(prose: Prose, start: number, end: number, attributes: Attributes): void {
  let at = start;
  for (const match of prose.source.slice(start, end).matchAll(MARKUP)) {
    const from = start + match.index;
    prose.text(at, from);
    at = from + match[0].length;
    readMarkup(prose, from, at, match.groups!, attributes);
  }
  prose.text(at, end);
}

function readMarkup(
  prose: Prose,
  start: number,
  end: number,
  parts: Record<string, string>,
  attributes: Attributes,
): void {
  const { escaped, quote, code, pluses, macro, url, reference, title, superscript, attribute, linkLabel } =
    parts;
  const marks = (parts.double ?? parts.single)?.length;
  const styled = parts.inner ?? parts.constrained;
  if (escaped) prose.replace(start, end, escaped);
  else if (quote) prose.replace(start, end, quote.replace('`', ''));
  else if (code) prose.code(start, end, code);
  else if (pluses) prose.text(start + pluses.length, end - pluses.length);
  else if (macro) readMacro(prose, start, end, parts, attributes);
  else if (url) {
    prose.link(start, end);
    prose.text(start, end);
  } else if (title) readInline(prose, end - 2 - title.length, end - 2, attributes);
  else if (reference) prose.gap(start, end);
  else if (marks && styled && !prose.source.startsWith('[.line-through]', start)) {
    readInline(prose, end - marks - styled.length, end - marks, attributes);
  } else if (superscript) readSuperscript(prose, start, end, superscript);
  else if (parts.subscript) prose.text(start + 1, end - 1);
  else if (linkLabel) readLabel(prose, end, linkLabel.slice(linkLabel.indexOf('[') + 1, -1), attributes);
  else if (attribute && attributes.has(attribute)) prose.replace(start, end, attributes.get(attribute)!);
  else if (attribute) prose.gap(start, end);
  else if (parts.entity) prose.replace(start, end, decodeHTML(parts.entity));
  else prose.omit(start, end);
}

function readMacro(
  prose: Prose,
  start: number,
  end: number,
  parts: Record<string, string>,
  attributes: Attributes,
): void {
  const { macro = '', target = '', label = '' } = parts;
  const targetEnd = start + macro.length + 1 + target.length;
  if (/^(link|image|https?)$/.test(macro))
    prose[macro === 'image' ? 'embed' : 'link'](
      macro.startsWith('http') ? start : targetEnd - target.length,
      targetEnd,
    );
  if (macro === 'cite') prose.cite(start, end, label.replace(/\([^()]*\)/g, '').split(','));
  if (macro.startsWith('footnote')) prose.aside(() => readInline(prose, targetEnd + 1, end - 1, attributes));
  if (/^(footnote|image|icon|anchor|indexterm$|cite)/.test(macro)) prose.omit(start, end);
  else if (macro === 'kbd') prose.code(start, end, label);
  else if (macro === 'menu') prose.replace(start, end, label ? `${target} > ${label}` : target);
  else if (label === '' || /^(stem|pass|link.+)$|math$/.test(macro)) prose.gap(start, end);
  else readLabel(prose, end, label, attributes);
}

/** The text of a link, which ends at `end` with its bracket, without options such as `window=_blank`. */
function readLabel(prose: Prose, end: number, label: string, attributes: Attributes): void {
  const start = end - 1 - label.length;
  readInline(prose, start, start + label.search(/\^?(,\s*\w+=.*)?$/), attributes);
}
