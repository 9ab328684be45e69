import type { Span } from '../../../core/places.js';
import type { CodeLanguage } from '../../languages.js';
import { Excerpt } from '../../prose/excerpt.js';
import { splitLines } from '../../prose/lines.js';
import type { Prose } from '../../prose/prose.js';
import { readCommentText, readDocstringText } from './doc-markup.js';
import { loadCommentFinder, type Comment } from './find-comments.js';
import { findNonProse } from './not-prose.js';

/** Reads the comments and docstrings of a programming language. */
export async function loadCommentReader(language: CodeLanguage): Promise<(prose: Prose) => void> {
  const findComments = await loadCommentFinder(language);
  return (prose) => {
    const { comments, errorAt } = findComments(prose.source);
    if (errorAt !== undefined) {
      prose.notice(errorAt, 'The code could not be parsed here, so comments nearby may have been missed.');
    }
    for (const comment of joinLineComments(prose.source, comments)) {
      prose.within(withoutMarkers(prose.source, comment), () =>
        prose.within(proseLines(prose.source), comment.isDocstring ? readDocstringText : readCommentText),
      );
      prose.structure().reset();
    }
  };
}

const BLOCK_OPENER = /^(?:\/\*|<#|\{-|--\[\[|=begin)/;
const LINE_MARKER = /^(?:\/\/[/!]?|#+'?|--+)/;
const LINE_MARKERS = /^[ \t]*(?:\/\/+!?<?|#+[':]?|--+(?: [|^])?)/gm;
const BLOCK_MARKERS =
  /^(?:\/\*+!?<?|<#|\{-\|?|--\[\[|=begin)|(?:(?<!\*)\*+\/|#>|-\}|\]\]|=end\s*)$|(?<=\n)[ \t]*\*+(?![*/])|(?<= )\*(?=\n)/g;

/** Line comments under one another are one text, unless the first trails code and the next is not aligned with it. */
function joinLineComments(source: string, comments: readonly Comment[]): Comment[] {
  const joined: Comment[] = [];
  let previous: { marker?: string; column: number } | undefined;
  for (const comment of comments) {
    const text = source.slice(comment.start, comment.end).trimEnd();
    const marker = comment.isDocstring || BLOCK_OPENER.test(text) ? undefined : LINE_MARKER.exec(text)?.[0];
    const column = marker ? comment.start - source.lastIndexOf('\n', comment.start) : 0;
    const last = joined.at(-1);
    const end = comment.start + text.length;
    const continues = marker && previous && marker[0] === previous.marker?.[0] && column === previous.column;
    if (last && continues && /^[ \t]*\n[ \t]*$/.test(source.slice(last.end, comment.start))) {
      joined[joined.length - 1] = { start: last.start, end };
    } else joined.push({ ...comment, end });
    previous = { marker, column };
  }
  return joined;
}

function withoutMarkers(source: string, comment: Comment): Excerpt {
  const span: Span = comment;
  if (comment.isDocstring) return Excerpt.replacing(source, /(?<!\\)\\\n/g, () => '', span);
  const isBlock = BLOCK_OPENER.test(source.slice(span.start, span.end));
  return Excerpt.replacing(source, isBlock ? BLOCK_MARKERS : LINE_MARKERS, () => '', span);
}

/** Takes off the common indentation, and leaves a blank line for each line that is not prose. */
function proseLines(source: string): Excerpt {
  const lines = splitLines(source);
  const skipped = findNonProse(lines);
  const margin = lines
    .slice(1)
    .reduce((least, { text, indent }) => (text ? Math.min(least, indent) : least), Infinity);
  const excerpt = new Excerpt();
  for (const [index, line] of lines.entries()) {
    if (line.text !== '' && !skipped.has(line)) {
      excerpt.replace(line.start, line.start, ' '.repeat(index === 0 ? 0 : line.indent - margin));
      excerpt.copy(source, line.start, line.end);
    }
    excerpt.replace(line.end, line.end, '\n');
  }
  return excerpt;
}
