import { getDocumentProxy } from 'unpdf';
import { inReadingOrder, mainRunOf, type Run } from '../../documents/convert/pdf-columns.js';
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
  readonly width: number;
  readonly height: number;
  readonly transform: readonly number[];
}

function linesOf(items: readonly Item[]): PdfLine[] {
  const lines: Run[][] = [[]];
  for (const { str, hasEOL, width, height, transform } of items) {
    const [left = 0, y = 0] = transform.slice(4);
    const text = str.normalize('NFKC').replace(/[\0\f]/g, ' ');
    lines.at(-1)!.push({ text, left, right: left + width, y, size: height });
    if (hasEOL) lines.push([]);
  }
  const textOf = (line: readonly Run[]): string =>
    line
      .map(({ text }) => text)
      .join('')
      .normalize()
      .trim();
  return inReadingOrder(lines.filter(textOf)).map((line) => ({
    ...mainRunOf(line),
    text: textOf(line),
    width: line.reduce((sum, { left, right }) => sum + right - left, 0),
  }));
}
