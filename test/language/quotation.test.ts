import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findQuotation } from '../../src/language/quotation.js';

test('a quotation is found piece by piece, over lines and pages', () => {
  const text = 'Tin melts. Lead\n\n[Page 2]\n\nsinks. Zinc burns.';
  const found = (quote) => findQuotation(text, quote).map(({ start, end }) => text.slice(start, end));
  assert.deepEqual(found('Tin melts. … Zinc burns.'), ['Tin melts', 'Zinc burns']);
  assert.deepEqual(found('Lead sinks.'), ['Lead\n\n[Page 2]\n\nsinks']);
  assert.deepEqual([found('Iron rusts.'), found('')], [[], []]);
});
