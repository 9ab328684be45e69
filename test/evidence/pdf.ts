/** A PDF with one line of text on each page. Readers rebuild the table of offsets that it leaves out. */
export function pdfWith(...pages: string[]): string {
  return pdfDrawing(...pages.map((text) => [[20, 700, text] as const]));
}

/** Each page draws its texts at their places, in the order given. */
export function pdfDrawing(...pages: (readonly [x: number, y: number, text: string])[][]): string {
  const objects = pages.flatMap((texts, index) => {
    const stream = texts.map(([x, y, text]) => `BT /F 12 Tf ${x} ${y} Td (${text}) Tj ET`).join('\n');
    const font = '<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>';
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents ${4 + 2 * index} 0 R/Resources${font}>>`,
      `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
    ];
  });
  const kids = pages.map((_, index) => `${3 + 2 * index} 0 R`).join(' ');
  const all = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Kids[${kids}]/Count ${pages.length}>>`,
    ...objects,
  ];
  return `%PDF-1.4\n${all.map((body, index) => `${index + 1} 0 obj\n${body}\nendobj\n`).join('')}trailer\n<</Root 1 0 R>>\n%%EOF`;
}
