import {
  Autolink,
  InlineContext,
  parser as commonMark,
  Strikethrough,
  Table,
  TaskList,
  type BlockParser,
  type InlineParser,
  type LeafBlock,
  type MarkdownConfig,
  type MarkdownParser,
} from '@lezer/markdown';
import { refuseDeepNesting } from '../../limits.js';

/** CommonMark and GFM, with the additions of the common site generators. */
export function createParser(...extensions: MarkdownConfig[]): MarkdownParser {
  const parser = commonMark.configure([Table, TaskList, Strikethrough, Autolink, ADDITIONS, ...extensions]);
  // Matching brackets and emphasis takes quadratic time, so a giant paragraph is parsed in parts.
  const parseInline = parser.parseInline.bind(parser);
  parser.parseInline = (text, offset) => {
    const parts = [];
    for (let start = 0, end; start < text.length; start = end) {
      end = endOfPart(text, start);
      parts.push(parseInline(text.slice(start, end), offset + start));
    }
    return parts.flat();
  };
  return parser;
}

const PART = 4000;

function endOfPart(text: string, start: number): number {
  if (text.length - start <= PART) return text.length;
  const window = text.slice(start + PART / 2, start + PART);
  for (const stop of window.matchAll(/[.!?]\s|\n/g)) {
    const end = start + PART / 2 + stop.index + stop[0].length;
    if (!/[`*_[\]()$]/.test(text.slice(start, end).replace(CLOSED_MARKUP, ''))) return end;
  }
  const cut = window.lastIndexOf('. ') + 1 || window.lastIndexOf(' ') + 1 || window.length;
  return start + PART / 2 + cut;
}

const CLOSED_MARKUP = /`[^`]*`|\[[^[\]]*\]|\([^()]*\)|\*+[^*]+\*+|\$[^$]*\$|\B_\B|\b_+[^_]+_+/g;

/** An inline node that one anchored pattern describes. */
function inline(name: string, opener: string, pattern: RegExp): InlineParser {
  return {
    name: `${name}${opener}`,
    before: 'Escape',
    parse(context, next, at) {
      if (next !== opener.charCodeAt(0)) return -1;
      if (opener === '$' && /[A-Z]/.test(context.slice(Math.max(context.offset, at - 1), at))) return -1;
      const match = pattern.exec(context.slice(at, context.end));
      return match ? context.addElement(context.elt(name, at, at + match[0].length)) : -1;
    },
  };
}

/** More of a link's text, and then the bracket that opens its target. */
const REST_OF_LINK = /^(?![([])(?:[^[\]]|\[[^[\]]*\]|\](?!\())*\]\(/;
const LONGEST_REST = 200;

/** The parser takes every pair of brackets for a link, and so would miss the one around it in `[run([options])](#run)`. */
const bracketsInLink: InlineParser = {
  name: 'BracketsInLink',
  before: 'LinkEnd',
  parse(context, next, at) {
    if (next !== ']'.charCodeAt(0)) return -1;
    if (!REST_OF_LINK.test(context.slice(at + 1, at + LONGEST_REST))) return -1;
    const opener = context.findOpeningDelimiter(InlineContext.linkStart);
    if (opener === null || opener < (context.findOpeningDelimiter(InlineContext.imageStart) ?? -1)) return -1;
    for (const element of context.takeContent(opener)) context.addElement(element);
    return at + 1;
  },
};

/** A container, such as an admonition, whose content is indented by four columns. */
const INDENTED_OPENER = /^(?:(?:!!!|\?\?\?\+?) ?[\w-]+.*|===\+? ".*"\s*$|\[\^[^\]\s]+\]:|:(?= {1,3}\S))/;
const indentedContainer: BlockParser = {
  name: 'Indented',
  before: 'LinkReference',
  parse(context, line) {
    const opener = INDENTED_OPENER.exec(line.text.slice(line.pos));
    if (!opener) return false;
    const [start, length] = [context.lineStart + line.pos, opener[0].length];
    context.startComposite('Indented', line.pos, line.indent - line.baseIndent + 4);
    context.addElement(context.elt('Marker', start, start + length));
    line.moveBase(line.skipSpace(line.pos + length));
    return null;
  },
  endLeaf: (_context, line) => INDENTED_OPENER.test(line.text.slice(line.pos)),
};

/** A line that opens or closes a container or a template block, or defines an abbreviation. */
const MARKER_LINE =
  /^(?::{3,}|\/{3,}( |$)|\{%.*%\}\s*$|\{\{[<%].*[>%]\}\}\s*$|\{:.*\}\s*$|\*\[.+\]:|\[\[?_?toc_?\]\]?\s*$|--8<--)/i;
const markerLine: BlockParser = {
  name: 'MarkerLine',
  before: 'LinkReference',
  parse(context, line) {
    if (!MARKER_LINE.test(line.text.slice(line.pos))) return false;
    context.addElement(
      context.elt('Marker', context.lineStart + line.pos, context.lineStart + line.text.length),
    );
    context.nextLine();
    return true;
  },
  endLeaf: (_context, line) => MARKER_LINE.test(line.text.slice(line.pos)),
};

/** Lines from `opener` to `closer`. Maths holds no blank line, so an open formula ends at the first. */
function delimited(name: 'MathBlock' | 'TemplateCode', opener: RegExp, closer: RegExp): BlockParser {
  return {
    name: `${name}${opener.source}`,
    before: 'LinkReference',
    parse(context, line) {
      const opened = opener.exec(line.text.slice(line.pos));
      if (!opened) return false;
      const start = context.lineStart + line.pos;
      let rest = line.text.slice(line.pos + opened[0].length);
      let end = context.lineStart + line.text.length;
      while (context.nextLine() && !closer.test(rest)) {
        rest = line.text.slice(line.pos);
        if (name === 'MathBlock' && rest === '') break;
        end = context.lineStart + line.text.length;
      }
      context.addElement(context.elt(closer.test(rest) ? name : 'Unclosed', start, end));
      return true;
    },
    endLeaf: (_context, line) => opener.test(line.text.slice(line.pos)),
  };
}

const nestingGuard: BlockParser = {
  name: 'NestingGuard',
  before: 'LinkReference',
  parse(context) {
    refuseDeepNesting(context.depth);
    return false;
  },
};

/** A paragraph that opens like a link definition is parsed again at each line, so a giant one is ended early. */
const mayDefineLink = new WeakSet<LeafBlock>();
const definitionGuard: BlockParser = {
  name: 'DefinitionGuard',
  before: 'LinkReference',
  leaf(_context, leaf) {
    if (/^\[[^\]]*(\]:|$)/.test(leaf.content)) mayDefineLink.add(leaf);
    return null;
  },
  endLeaf: (_context, _line, leaf) => leaf.content.length > PART / 2 && mayDefineLink.has(leaf),
};

const ADDITIONS: MarkdownConfig = {
  defineNodes: [
    ...['Marker', 'MathBlock', 'TemplateCode', 'Unclosed'].map((name) => ({ name, block: true })),
    ...['Math', 'Emoji', 'Variable', 'Omitted', 'WikiLink', 'InlineNote', 'BareKey'],
    {
      name: 'Indented',
      block: true,
      composite(_context, line, width) {
        if (line.next > -1 && line.indent < line.baseIndent + width) return false;
        line.moveBaseColumn(line.baseIndent + width);
        return true;
      },
    },
  ],
  parseBlock: [
    nestingGuard,
    definitionGuard,
    markerLine,
    indentedContainer,
    delimited('MathBlock', /^\$\$(?![^$]*\$\$[^\w$]*\w{2})/, /\$\$/),
    delimited('MathBlock', /^\\\[\s*$/, /\\\]/),
    delimited('MathBlock', /^\\begin\{(?:equation|align|gather|multline|eqnarray)/, /\\end\{(?:eq|al|ga|mu)/),
    {
      ...delimited(
        'TemplateCode',
        /^\{(?:%-?|\{<) ?(?:highlight|comment)\b/,
        /(?:end|\/ ?)(?:highlight|comment)/,
      ),
      before: 'MarkerLine',
    },
  ],
  parseInline: [
    bracketsInLink,
    // As in Pandoc, so that "$5 or $10" is no formula.
    inline('Math', '$', /^(?:\$\$[^$]+\$\$|\$[^\s$](?:[^$`]*[^\s$\\`])?\$(?!\w))/),
    inline('Math', '\\', /^\\\([^]{1,500}?\\\)/),
    inline('Variable', '{', /^\{\{(?![<%])[^{}]*\}\}/),
    inline('Omitted', '{', /^\{(?:%[^{}]*%|\{[<%][^{}]*\}|[#.:][\w\s][^{}]*|[\w:-]+(?=\}`))\}/),
    inline(
      'Omitted',
      '[',
      /^\[(?:\^[^\]\s]+|![A-Za-z]+|(?:(?:see(?: also)?|cf\.|e\.g\.),? )?-?@[^\]]+)\](?!\()/,
    ),
    inline(
      'BareKey',
      '@',
      /^@[\p{L}\p{N}](?:[_:.-]?[\p{L}\p{N}]){0,200}(?: \[(?:pp?|ch\w*)\.[^[\]]{1,50}\])?/u,
    ),
    inline('Emoji', ':', /^:[a-z][a-z_]{1,30}:(?![\w:`])/),
    inline('WikiLink', '[', /^\[\[[^[\]\n]+\]\](?!\()/),
    inline('InlineNote', '^', /^\^\[[^[\]]+\]/),
  ],
};
