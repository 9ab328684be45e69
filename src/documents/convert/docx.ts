import { zipSync } from 'fflate';
import mammoth from 'mammoth';
import { unpackMarkup } from './zip.js';

/** With its links and footnotes. Comments and deleted text are left out. */
export async function docxToHtml(bytes: Uint8Array): Promise<string> {
  // Mammoth would unpack any amount.
  const buffer = Buffer.from(zipSync(Object.fromEntries(unpackMarkup(bytes)), { level: 0 }));
  const { value } = await mammoth.convertToHtml(
    { buffer },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh", 'b =>', 'i =>'],
      convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
    },
  );
  return value.replace(/ <a href="#(?:foot|end)note-ref-\d+">↑<\/a>/g, '');
}
