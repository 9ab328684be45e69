import type { Mention } from '../../documents/document.js';
import type { Family } from '../table/declaration.js';

/** A code block with all but its code blanked out, so that offsets into `code` are the document's less `start`. */
export interface Block {
  readonly code: string;
  readonly start: number;
  /** Undefined where the block does not say; null for a language that is not followed. */
  readonly family: Family | null | undefined;
}

export function blockOf({ span }: Mention, text: string): Block {
  const start = text.lastIndexOf('\n', span.start - 1) + 1;
  const blank = (part: string): string => part.replace(/[^\n]/g, ' ');
  const source = blank(text.slice(start, span.start)) + text.slice(span.start, span.end);
  const fence = /^\s*(?:`{3,}|~{3,})[ {.]*(?:code(?:-block)?\} *)?([\w+#-]*).*/.exec(source);
  const directive =
    /\.\. (?:code|code-block|sourcecode):: *(\S+)\s*(?:\n *:.*\s*)*$|\[source, *(\w+).*\s*$/.exec(
      text.slice(Math.max(0, start - 300), start),
    );
  const label = fence?.[1] || (directive?.[1] ?? directive?.[2]);
  let code = fence ? source.replace(/^[ \t>]*(?:`{3,}|~{3,}).*/gm, blank) : source;
  if (/^[ \t]*>(?!>>)/.test(text.slice(start, span.start))) code = code.replace(/^[ \t]*>/gm, blank);
  // In a session, only what follows a prompt is code.
  const isSession = /^[ \t]*>>> /m.test(code);
  if (isSession) code = code.replace(/^[ \t]*(?:>>>|\.\.\.(?= ))|^.+/gm, blank);
  return { code, start, family: isSession ? 'python' : label === undefined ? undefined : familyNamed(label) };
}

function familyNamed(label: string): Family | null {
  if (/^(?:[cm]?[jt]sx?|javascript|typescript|node)$/i.test(label)) return 'javascript';
  return /^(?:py|python)3?$/i.test(label) ? 'python' : /^go(?:lang)?$/i.test(label) ? 'go' : null;
}
