import type { PackedFormat } from '../../documents/languages.js';

/** A web page is converted to its article. */
export interface Conversion {
  readonly format: PackedFormat | 'page';
  readonly bytes: Uint8Array;
  readonly contentType?: string;
}

/** Plain text for a PDF, and for the others HTML with a line for each paragraph. */
export async function convertBytes({ format, bytes, contentType }: Conversion): Promise<string> {
  switch (format) {
    case 'pdf':
      return (await import('./pdf-text.js')).pdfText(bytes);
    case 'docx':
      return inLines(await (await import('../../documents/convert/docx.js')).docxToHtml(bytes));
    case 'odt':
      return inLines((await import('../../documents/convert/odt.js')).odtToHtml(bytes));
    case 'epub':
      return inLines((await import('../../documents/convert/epub.js')).epubToHtml(bytes));
    case 'page': {
      const { decodeHtml } = await import('../../documents/convert/decode-html.js');
      const { title, html } = (await import('../../documents/convert/article.js')).articleOf(
        decodeHtml(bytes, contentType),
      );
      return `<h1>${(await import('entities/escape')).escapeUTF8(title)}</h1>${html}`;
    }
  }
}

function inLines(html: string): string {
  return html
    .replace(/(<pre[\s>][^]*?(?:<\/pre>|$))|[ \t\r\n]+/g, (_, code?: string) => code ?? ' ')
    .replace(/(?:<\/(?:p|h[1-6]|li|t[dhr]|[ou]l|table)> ?)+/g, '$&\n');
}
