import { withoutControls } from './plain-text.js';

/** HTML or SVG source. Only `markup` and `trusted` make one, so a plain string is always text. */
export interface Markup {
  readonly source: string;
}

type Hole = Markup | string | number | false | null | undefined | readonly Hole[];

/** A template tag that escapes every string put into it. Attribute values must be quoted. */
export function markup(parts: TemplateStringsArray, ...holes: readonly Hole[]): Markup {
  return { source: parts.map((part, index) => part + fill(holes[index])).join('') };
}

/** For the project's own constants, such as a style sheet. */
export function trusted(source: string): Markup {
  return { source };
}

// XML forbids these even as character references.
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function fill(hole: Hole): string {
  if (hole === false || hole === null || hole === undefined) return '';
  if (typeof hole === 'object') return 'source' in hole ? hole.source : hole.map(fill).join('');
  return withoutControls(String(hole))
    .replace(NOT_XML, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
