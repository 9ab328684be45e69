import type { Prose } from '../../prose/prose.js';
import { CITED_AUTHORS, readSuperscript } from '../notation.js';

const OPENS = String.raw`(?<![\p{L}\p{N}*\x60|])`;
const CLOSES = String.raw`(?![\p{L}\p{N}])`;
const MARKUP = new RegExp(
  [
    String.raw`\\(?<escaped>[^])`,
    String.raw`\x60\x60(?<literal>\S[^]{0,500}?)\x60\x60(?!\x60)`,
    String.raw`${OPENS}(?::(?<role>[\w.+:-]{1,40}):|_)?\x60(?<content>[^\x60]{1,1000})\x60(?<suffix>__?|:[\w-]+:)?`,
    String.raw`${OPENS}(?<stars>\*\*?)(?<stressed>[^\s*](?:[^*]{0,1000}[^\s*])?)\k<stars>${CLOSES}`,
    String.raw`${OPENS}\|(?<substitution>[^\s|](?:[^|]{0,100}[^\s|])?)\|_{0,2}${CLOSES}`,
    String.raw`(?<note>\[(?:[#*]?[\w.-]{0,40})\]_)`,
    String.raw`\[(?<label>[^[\]]{1,200})\]\(https?:[^\s()]+\)`,
    String.raw`(?<url>https?://[^\s<>]*[^\s<>.,;:!?)'"])`,
    String.raw`(?=_)(?<=(?:^|[\s(])[\p{L}\p{N}][\p{L}\p{N}.-]{0,40})__?(?=[\s.,;:!?)]|$)`,
  ].join('|'),
  'gu',
);
const WORDS_ROLE = /^(term|abbr|dfn|emphasis|strong|guilabel|menuselection|title|t|sub|subscript|program)$/;
const REFERENCE_ROLE = /^(ref|doc|numref|eq|download|any)$/;

/** Reads the whole source as one paragraph. `substitutions` holds the document's `replace::` texts. */
export function readInline(prose: Prose, substitutions: ReadonlyMap<string, string>): void {
  let at = 0;
  for (const match of prose.source.matchAll(MARKUP)) {
    const { escaped, literal, content, stars, substitution, note, label, url } = match.groups!;
    const start = match.index;
    prose.text(at, start);
    at = start + match[0].length;
    if (escaped) prose.replace(start, at, escaped.trim());
    else if (literal) prose.code(start, at, literal);
    else if (content) readInterpreted(prose, match);
    else if (stars) prose.text(start + stars.length, at - stars.length);
    else if (substitutions.has(substitution ?? ''))
      prose.replace(start, at, substitutions.get(substitution!)!);
    else if (substitution) prose.gap(start, at);
    else if (note) {
      prose.refer(start, at, 'note', note.slice(0, -1));
      prose.omit(start, at);
    } else if (label) prose.text(start + 1, start + 1 + label.length);
    else if (url) {
      prose.link(start, at);
      prose.text(start, at);
    }
  }
  prose.text(at, prose.source.length);
}

function readInterpreted(prose: Prose, match: RegExpExecArray): void {
  const { content = '', suffix = '' } = match.groups!;
  const role = match.groups!.role ?? (suffix.startsWith(':') ? suffix.slice(1, -1) : '');
  const [start, end] = [match.index, match.index + match[0].length];
  const from = start + match[0].indexOf('`') + 1;
  const target = /(?:^|\s)<([^<>]+)>$/.exec(content);
  const titleEnd = from + (target?.index ?? content.length);
  if (suffix.startsWith('_') || match[0].startsWith('_')) {
    if (target) prose.link(from + content.length - 1 - target[1]!.length, from + content.length - 1);
    if (titleEnd > from) prose.text(from, titleEnd);
    else prose.gap(start, end);
    if (!target && suffix === '_') prose.refer(start, end, 'link', content);
  } else if (role === 'math' || role === 'raw') prose.gap(start, end);
  else if (/^(foot)?cite(:c?[pt]s?)?$/.test(role)) {
    prose.cite(start, end, content.replace(/\{[^{}]*\}/g, '').split(','));
    if (/:c?t/.test(role)) prose.replace(start, end, CITED_AUTHORS);
    else prose.omit(start, end);
  } else if (/^sup/.test(role)) readSuperscript(prose, start, end, content);
  else if (target && titleEnd > from) prose.text(from, titleEnd);
  else if (REFERENCE_ROLE.test(role)) prose.gap(start, end);
  else if (role === 'pep' || role === 'rfc') prose.replace(start, end, `${role.toUpperCase()} ${content}`);
  else if (WORDS_ROLE.test(role)) prose.text(from, titleEnd);
  else prose.code(start, end, role ? content.replace(/^~.*\.|^[~!]/, '') : content);
}
