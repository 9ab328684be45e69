import { getDocumentProxy } from 'unpdf';
import { layOut, type PdfLine } from '../../documents/convert/pdf-layout.js';

/** Runs only on the reader's thread: pdf.js sets `globalThis.navigator`, which the extension host forbids. */
export async function pdfText(bytes: Uint8Array): Promise<string> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    const pages: PdfLine[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      pages.push(linesOf(items.filter((item) => 'str' in item)));
    }
    if (pages.every((lines) => lines.length === 0))
      throw new Error('the PDF has no text, as when it is a scan');
    return layOut(pages);
  } finally {
    await pdf.loadingTask.destroy();
  }
}

interface Item {
  readonly str: string;
  readonly hasEOL: boolean;
  readonly height: number;
  readonly transform: readonly number[];
}

function linesOf(items: readonly Item[]): PdfLine[] {
  const lines: Item[][] = [[]];
  for (const item of items) {
    lines.at(-1)!.push(item);
    if (item.hasEOL) lines.push([]);
  }
  return lines.flatMap((line) => {
    const text = line
      .map(({ str }) => str)
      .join('')
      .normalize('NFKC')
      .replace(/[\0\f]/g, ' ')
      .trim();
    if (text === '') return [];
    const longest = line.reduce((a, b) => (b.str.trim().length > a.str.trim().length ? b : a));
    return { text, y: longest.transform[5] ?? 0, size: longest.height };
  });
}
