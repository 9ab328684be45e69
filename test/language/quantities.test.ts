import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findQuantities, sameDimension, sameQuantity } from '../../src/language/quantities.js';

const found = (text: string) =>
  findQuantities(text).map(({ span, amount }) => [text.slice(span.start, span.end), amount]);

test('numbers are read with their sign, scale and unit', () => {
  assert.deepEqual(found('It waits 1,500 ms, or -1 for twenty-five days.'), [
    ['1,500 ms', 1500],
    ['-1', -1],
    ['twenty-five days', 25],
  ]);
  assert.deepEqual(found('A 30-second limit cost $3.5 billion (12%) for 10k users, 2-4 shards.'), [
    ['30-second', 30],
    ['$3.5 billion', 3.5e9],
    ['12%', 12],
    ['10k', 10_000],
    ['2', 2],
    ['4', 4],
  ]);
});

test('a number in several words is one number', () => {
  for (const [text, ...amounts] of [
    ['Two hundred and five days', 205],
    ['a thousand and one nights', 1001],
    ['three hundred thousand', 300_000],
    ['one million two hundred and fifty-six thousand four hundred', 1_256_400],
    ['between two hundred and five thousand', 200, 5000],
    ['of two hundred and five hundred tons', 200, 500],
    ['It cost two million and three men died', 2e6, 3],
  ])
    assert.deepEqual(
      findQuantities(text).map(({ amount }) => amount),
      amounts,
    );
});

test('versions, decades and digits in names are no quantities', () => {
  assert.deepEqual(found('Since 1.2.3, utf8 and SHA-256 are often used, as in the 1990s or v2.'), []);
});

test('quantities are compared across units', () => {
  const cases: [string, string, boolean][] = [
    ['30 s', '30000ms', true],
    ['30 s', '30 ms', false],
    ['two minutes', '120 seconds', true],
    ['1 MB', '1048576 bytes', true],
    ['1 MB', '1000 kB', true],
    ['1 MiB', '1000000 bytes', false],
    ['8 Mb', '8 MB', false],
    ['1 Gb', '1000 megabits', true],
    ['8 mb', '8 MB', true],
    ['1000 MB', '1024 MB', false],
    ['330 metres', '1,083 feet', true],
    ['5 km', '3 miles', true],
    ['10 kg', '22 lbs', true],
    ['324 metres', '1,083 feet', false],
    ['2 km', '1 mile', false],
    ['1 minute', '61 seconds', false],
    ['5 km', '5 kg', false],
    ['5', '5 kg', true],
  ];
  for (const [a, b, same] of cases) {
    assert.equal(sameQuantity(findQuantities(a)[0]!, findQuantities(b)[0]!), same, `${a} and ${b}`);
  }
});

test('any integer is read back, with or without separators', () => {
  fc.assert(
    fc.property(fc.integer(), fc.boolean(), (number, grouped) => {
      const written = grouped ? number.toLocaleString('en-US') : String(number);
      assert.deepEqual(found(`It is ${written}.`), [[written, number]]);
    }),
    { seed: 8 },
  );
});

test('sums in two currencies are neither equal nor comparable', () => {
  const [dollars, again, euros] = findQuantities('$5, $ 5.00 and €5');
  assert.ok(sameQuantity(dollars, again));
  assert.deepEqual([sameQuantity(dollars, euros), sameDimension(dollars, euros)], [false, false]);
});
