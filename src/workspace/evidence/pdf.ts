import { createPause } from '../../core/pace.js';

/** The text of a PDF, with a form feed before each page but the first. */
export async function readPdf(bytes: Uint8Array, signal: AbortSignal): Promise<string> {
  const { getDocumentProxy } = await import('unpdf');
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    const pause = createPause(signal);
    const pages: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      await pause();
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
