import type { Source } from '../core/places.js';
import { withoutControls } from './plain-text.js';
import { sourceLabel, sourceLink } from './statement.js';

const WORD_JOINER = '\u2060';

/**
 * Makes text safe on one line of Markdown, in a VS Code hover or on GitHub: it is never read as
 * emphasis, HTML, a link, a mention, mathematics or a `$(icon)`.
 */
export function escapeMarkdown(text: string): string {
  return (
    withoutControls(text)
      .replace(/\s+/g, ' ')
      .trim()
      // Some renderers find autolinks, mentions and icons after they undo escapes, so an invisible character breaks those up.
      .replace(/:(?=\/\/|[a-z_+-])|(?<=www)(?=\.)|@|#(?=\d)|\$(?=\()/gi, `$&${WORD_JOINER}`)
      .replace(/[\\`*_[\]<>&|~$#!{}]|^[-+=]|\.(?=[^\s\d])|\/(?=\/)|@/g, '\\$&')
      .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2')
  );
}

export function sourceToMarkdown(source: Source): string {
  const [label, link] = [escapeMarkdown(sourceLabel(source)), sourceLink(source)];
  return link ? `[${label}](<${link.replace(/[\\$]/g, encodeURIComponent)}>)` : label;
}
