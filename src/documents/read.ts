import type { Span } from '../core/places.js';
import type { ProseDocument, Sentence } from './document.js';
import { endingOf, languageOf, packedFormatOf, type Language } from './languages.js';
import { refuseBinary, refuseOversized } from './limits.js';
import { isOwnReport, OWN_REPORT_NOTICE, withoutReports } from './own-reports.js';
import { isSecretPath, SECRET_FILE_NOTICE } from './secrets/files.js';
import { Prose, type Format } from './prose/prose.js';

/**
 * Rejects with a MaieuticError for binary, oversized and absurdly nested text. Other faults become notices.
 * The document's text has its secrets masked, and none of Maieutic's own reports.
 */
export async function readDocument(path: string, text: string, languageId?: string): Promise<ProseDocument> {
  refuseUnreadable(text);
  const leftOut = isSecretPath(path) ? SECRET_FILE_NOTICE : isOwnReport(text) && OWN_REPORT_NOTICE;
  if (leftOut) return { path, text: '', sentences: [], mentions: [], notices: [leftOut] };
  const { maskSecrets } = await import('./secrets/mask.js');
  const own = withoutReports(text);
  const masked = maskSecrets(path, own).text;
  const document = await read(path, masked, languageId, { hasSecrets: masked !== own });
  if (own === text) return document;
  return { ...document, notices: ['The reports by Maieutic in it were left out.', ...document.notices] };
}

/** The selected prose, without markup. Where none is selected, such as in a string, the selection as it stands. */
export async function readSelection(
  path: string,
  text: string,
  selection: Span,
  languageId?: string,
): Promise<string> {
  refuseUnreadable(text);
  const { sentences } = await read(path, text, languageId, { selection });
  if (sentences.length > 0) return sentences.map((sentence) => sentence.text).join(' ');
  return text.slice(selection.start, selection.end).replace(/\s+/g, ' ').trim();
}

/** The innermost sentence at a cursor, which may stand just after the full stop. */
export function sentenceAt(document: ProseDocument, offset: number): Sentence | undefined {
  return document.sentences.findLast(({ span }) => span.start <= offset && offset <= span.end);
}

function refuseUnreadable(text: string): void {
  refuseOversized(text.length);
  refuseBinary(text);
}

async function read(
  path: string,
  text: string,
  languageId: string | undefined,
  { selection, hasSecrets = false }: { selection?: Span; hasSecrets?: boolean },
): Promise<ProseDocument> {
  // Books and office documents arrive converted.
  const language = (packedFormatOf(path) ?? 'pdf') === 'pdf' ? languageOf(path, languageId) : 'html';
  const prose = new Prose(text, selection);
  if (!language && endingOf(path))
    prose.notice(0, 'This kind of file is not known, so it was read as plain text.');
  const format = await loadFormat(language ?? 'plaintext');
  await format(prose);
  return prose.finish(path, language ?? 'plaintext', hasSecrets);
}

async function loadFormat(language: Language): Promise<Format> {
  switch (language) {
    case 'plaintext':
      return (await import('./formats/plain-text.js')).read;
    case 'markdown':
      return (await import('./formats/markdown/markdown.js')).read;
    case 'html':
      return (await import('./formats/html.js')).read;
    case 'mdx':
      return (await import('./formats/mdx.js')).read;
    case 'latex':
      return (await import('./formats/latex/latex.js')).read;
    case 'restructuredtext':
      return (await import('./formats/rst/rst.js')).read;
    case 'asciidoc':
      return (await import('./formats/asciidoc/asciidoc.js')).read;
    case 'jupyter':
      return (await import('./formats/notebook.js')).read;
    default:
      return (await import('./formats/code/comments.js')).loadCommentReader(language);
  }
}
