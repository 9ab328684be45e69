import assert from 'node:assert/strict';
import { test } from 'node:test';
import { strToU8, zipSync } from 'fflate';
import { layOut } from '../../src/documents/convert/pdf-layout.js';
import { readDocument } from '../../src/documents/read.js';
import { convertBytes } from '../../src/workspace/reader/conversions.js';
import { decodeText } from '../../src/workspace/text-file.js';
import { pdfDrawing } from '../evidence/pdf.js';

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
const read = async (format, files) => {
  const { sentences, text } = await readDocument(
    `a.${format}`,
    await convertBytes({ format, bytes: zip(files) }),
  );
  return { text, sentences: sentences.map(({ text }) => text) };
};

test('a .docx gives its text as it now stands, with secrets masked even across styles', async () => {
  const key = `ghp_${'aB3dE6gH9'.repeat(4)}`;
  const { text, sentences } = await read('docx', {
    'word/document.xml': `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
      <w:p><w:r><w:t>Tin melts at </w:t></w:r><w:del><w:r><w:delText>900</w:delText></w:r></w:del><w:ins><w:r><w:t>232 °C &amp; is soft.</w:t></w:r></w:ins></w:p>
      <w:p><w:r><w:t>Use ${key.slice(0, 9)}</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>${key.slice(9)}</w:t></w:r></w:p></w:body></w:document>`,
  });
  assert.deepEqual(sentences, ['Tin melts at 232 °C & is soft.']);
  assert.ok(!text.includes(key.slice(9)));
});

test('an .odt keeps footnotes apart, and leaves out comments', async () => {
  const { sentences } = await read('odt', {
    'content.xml': `<office:text><text:h text:outline-level="1">Tin</text:h><text:p>Tin<text:s/>is &lt;soft&gt;.<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>It bends.</text:p></text:note-body></text:note><office:annotation><text:p>Is it?</text:p></office:annotation> It is grey.</text:p></office:text>`,
  });
  assert.deepEqual(sentences, ['Tin', 'Tin is <soft>.', 'It is grey.', 'It bends.']);
});

test('an .epub is read in the order of its spine', async () => {
  const { sentences } = await read('epub', {
    'META-INF/container.xml': '<container><rootfile full-path="b/c.opf"/></container>',
    'b/c.opf':
      '<package><item id="a" href="a%201.xhtml" media-type="application/xhtml+xml"/><item id="z" href="z.xhtml" media-type="application/xhtml+xml"/><itemref idref="z"/><itemref idref="a"/></package>',
    'b/a 1.xhtml': '<html><body><p>Then it rained.</p></body></html>',
    'b/z.xhtml': '<html><head><title>x</title></head><body><p>First it snowed.</p></body></html>',
  });
  assert.deepEqual(sentences, ['First it snowed.', 'Then it rained.']);
});

test('a PDF sentence carries on over columns, hyphens and running heads', async () => {
  const line = (y, text, size = 10) => ({ y, text, size, width: 200 });
  const text = layOut([
    [
      line(780, 'Metals Review 7'),
      line(720, 'Results', 14),
      line(700, 'The well-known alloy was mea-'),
      line(720, 'sured twice, and its well-'),
      line(708, 'known point'),
    ],
    [line(780, 'Metals Review 8'), line(720, 'was 183 degrees.')],
  ]);
  assert.deepEqual(
    (await readDocument('a.pdf', text)).sentences.map(({ text }) => text),
    ['Results', 'The well-known alloy was measured twice, and its well-known point was 183 degrees.'],
  );
  assert.equal(text.split('\f').length, 2);
});

test('a PDF paragraph ends with a short line, and no footnote gets into a sentence', async () => {
  const line = (y, text, size = 10) => ({ y, text, size, width: text.length * 5 });
  const text = layOut([
    [
      line(700, 'Methods'),
      line(688, 'The samples were held in a tightly-'),
      line(676, 'sealed jar, and were weighed on'),
      line(60, '1 A glass one.', 7),
    ],
    [line(720, 'the third day.')],
  ]);
  assert.deepEqual(
    (await readDocument('a.pdf', text)).sentences.map(({ text }) => text),
    [
      'Methods',
      '1 A glass one.',
      'The samples were held in a tightly-sealed jar, and were weighed on the third day.',
    ],
  );
});

test('two columns are read one after the other, however they are stored, and a table by its rows', async () => {
  const lineOf = (side, row) => `Line ${row} of the ${side} runs on and on over the page`;
  const column = (side, x) => [0, 1, 2, 3].map((row) => [x, 680 - 14 * row, lineOf(side, row)]);
  const [left, right] = [column('left', 50), column('next', 315)];
  const title = [150, 700, 'A title that runs across both of the columns of its page'];
  const table = [600, 586, 572].flatMap((y) => [50, 200, 350, 500].map((x) => [x, y, `${x + y}`]));
  const rows = ['650 800 950 1100', '636 786 936 1086', '622 772 922 1072'];
  const byRow = left.flatMap((line, row) => [line, right[row]]);
  for (const body of [[...left, ...right], [...right, ...left], byRow]) {
    const bytes = Buffer.from(pdfDrawing([title, ...body, ...table]));
    assert.deepEqual((await convertBytes({ format: 'pdf', bytes })).split(/\n+/), [
      ...[title, ...left, ...right].map(([, , text]) => text),
      ...rows,
    ]);
  }
});

test('text is read in the encoding that it declares, and never in a guessed one', async () => {
  const wide = Buffer.from('\ufeffTin €', 'utf16le');
  assert.equal(await decodeText(wide), 'Tin €');
  assert.equal(await decodeText(Buffer.from(wide).swap16()), 'Tin €');
  const page = Buffer.from('<meta charset="windows-1252">\x80', 'latin1');
  assert.match(await decodeText(page, 'a.html'), /€$/);
  await assert.rejects(decodeText(page, 'a.md'), { code: 'not-text' });
});
