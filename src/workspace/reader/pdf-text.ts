import { getDocumentProxy } from 'unpdf';

/** Runs only on the reader's thread: pdf.js sets `globalThis.navigator`, which the extension host forbids. */
export async function pdfText(bytes: Uint8Array): Promise<string> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    const pages: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
      pages.push(
        text
          .normalize('NFKC')
          .replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, '')
          .replace(/[\0\f]/g, ' '),
      );
    }
    if (pages.join('').trim() === '') throw new Error('the PDF has no text, as when it is a scan');
    return pages.join('\n\f');
  } finally {
    await pdf.loadingTask.destroy();
  }
}
