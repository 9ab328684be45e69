import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { givenEvidence } from '../../src/evidence/sources/given.js';

const textsOf = async (text: string) => (await givenEvidence([text])).passages.map(({ text }) => text);

test('a wrapped line goes on, a line of a page does not, and a row names its columns', async () => {
  const text =
    'Home\r\nThe mill opened\r\nin May. It closed.\r\n\r\n| Kiln | Shelves |\r\n|--|--|\r\n| Small | 2 |';
  assert.deepEqual(await textsOf(text), [
    'Home',
    'The mill opened in May.',
    'It closed.',
    'Kiln: Small; Shelves: 2',
  ]);
});

test('passages are short, in order, and hold every letter and digit', async () => {
  const part = fc.constantFrom('Dr. ', 'Ada. ', 'x'.repeat(400), ' ', '\n\n', '\r\n- ', '😀', '1. ');
  const letters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');
  await fc.assert(
    fc.asyncProperty(fc.array(part, { maxLength: 20 }), async (parts) => {
      const texts = await textsOf(parts.join(''));
      assert.equal(letters(texts.join('')), letters(parts.join('')));
      assert.ok(texts.every((text) => [...text].length <= 700));
    }),
    { seed: 8 },
  );
});
