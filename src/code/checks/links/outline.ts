import { decodeHTML } from 'entities/decode';
import { docutilsId } from './slugs.js';

/** What a page's source says of its anchors. It is read apart from the prose, since struck and ignored words count. */
export interface PageOutline {
  readonly headings: readonly string[];
  /** Anchors that are spelt out. */
  readonly declared: readonly string[];
  /** The paths of the files that it includes. */
  readonly includes: readonly string[];
  /** A plug-in or a template adds anchors that the source does not show. */
  readonly isGenerated: boolean;
}

export function markdownOutline(source: string): PageOutline {
  const text = withoutFences(source);
  const headings = [...text.matchAll(HEADING)].map(({ 1: marked, 2: underlined, 3: html }) =>
    plainText(marked ?? underlined ?? html ?? ''),
  );
  return {
    headings,
    declared: [...text.matchAll(DECLARED)].map((match) => match.slice(1).join('')),
    includes: [...source.matchAll(INCLUDE)].map((match) => match.slice(1).join('')),
    isGenerated:
      /^::: ?[\w-]+\.\w|^::: mkdocs|^\s*(?:\{\{(?!#include).*\}\}|--8<--)\s*$|^[`:]{3,}\{(?:eval-rst|auto|py:)|^import .*\.mdx?['"]|^#+ .*\{\{/m.test(
        source,
      ),
  };
}

const HEADING =
  /^[ \t>]*(?:(?:[-*+]|\d+\.) +)?#{1,6}(?!#)[ \t]*(\S.*)|^ {0,3}(\S.*)\n {0,3}(?:=+|-+)[ \t]*$|<h[1-6]\b[^<>]*>([^]{0,400}?)<\/h[1-6]>/gm;
const DECLARED =
  /\b(?:id|name) ?= ?["']?#?([^\s"'<>]+)|\{[:/* ]*#([^\s{}]+)|^\(([^()\s]+)\)=|\[\]\(#([^()\s]+)\)/gm;
const INCLUDE =
  /--8<-- +["']([^"':\n]+)|\{!>? *([^\s!]+)|(?:\{\{ ?#include|\{include\}|@include:|\{%-? *include\S*) +["']?([^\s"':}]+)/g;

function withoutFences(source: string): string {
  let fence = '';
  return source
    .split(/\r\n?|\n/)
    .map((line) => {
      const [, mark = '', rest = ''] = /^[\s>]*(?:[-*+] +|\d+\. +)?(`{3,}(?!.*`)|~{3,})(.*)/.exec(line) ?? [];
      if (fence === '') fence = mark;
      else if (mark.startsWith(fence) && rest.trim() === '') fence = '';
      return fence === '' && mark === '' ? line : '';
    })
    .join('\n');
}

function plainText(heading: string): string {
  const text = heading
    .slice(0, 1000)
    .replace(/\s+#+\s*$|\s*\{[:/* ]*[#.][^{}]*\}\s*$/, '')
    .trim();
  return text.replace(
    /(`+)(.+?)\1|\\(\W|_)|!\[[^\]]*\]\([^)]*\)|\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])|<\/?[a-z][\w-]*(?:\s[^<>]*)?\/?>|<!--.*?-->|&#?\w+;|(?<![\w\\])(_+)(\S.*?)\4(?!\w)/gi,
    (whole: string, _: string, code?: string, escaped?: string, __?: string, stressed?: string) =>
      code?.trim() ?? escaped ?? stressed ?? (whole.startsWith('&') ? decodeHTML(whole) : ''),
  );
}

export function rstOutline(source: string): PageOutline {
  const titles = source.matchAll(/^ *(\S.*)\r?\n([!-/:-@[-`{-~])\2{2,}\s*$/gm);
  const labels = source.matchAll(/^\s*\.\. _`?([^:`\n]+)`?:|_`([^`]+)`|^ +:name: (.+)/gm);
  return {
    headings: [...titles].map(([, title = '']) => title.replace(/:[\w:]+:(?=`)/g, '')),
    declared: [...labels].map((match) => docutilsId(match.slice(1).join(''))),
    includes: [...source.matchAll(/^\s*\.\. include:: +(\S+)/gm)].map(([, path = '']) => path),
    // Every directive that describes an object makes an anchor for it.
    isGenerated:
      /^\s*\.\. (?!code|note|warning|version|deprecated|image|figure|toctree|contents|include)[\w:-]+::/m.test(
        source,
      ),
  };
}
