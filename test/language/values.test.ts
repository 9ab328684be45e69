import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareValues, findValues } from '../../src/language/values.js';

const compare = (claimed: string, given: string) =>
  compareValues(findValues(claimed)[0], findValues(given)[0]);

test('values are compared across units, scales, spellings, bounds and fair rounding', () => {
  for (const [claimed, given, agreement] of [
    ['10 miles', '16 km', 'same'],
    ['16 miles', '16 km', 'different'],
    ['5 mW', '5 megawatts', 'different'],
    ['5 MW', '5 megawatts', 'same'],
    ['68 °F', '20 °C', 'same'],
    ['2 miles', '3 km', 'same'],
    ['1 GB', '512 MB', 'open'],
    ['2 minutes', '90 seconds', 'open'],
    ['2.5 million', '2,480,000', 'same'],
    ['$2 billion', '$2.3 billion', 'different'],
    ['$3bn', '$3 billion', 'same'],
    ['34%', '34.2 per cent', 'same'],
    ['30', '31', 'different'],
    ['about 30', '31', 'same'],
    ['over 20', '25', 'same'],
    ['over 30', '25', 'different'],
    ['25', 'over 20', 'open'],
    ['2019', '5 March 2019', 'same'],
    ['5 March 2019', '2019', 'open'],
    ['March 5, 2019', '2019-03-06', 'different'],
    ['1950', '1951', 'different'],
    ['before 1940', '1932', 'same'],
    ['5 km', '5 kg', null],
    ['$5', '€5', null],
  ])
    assert.equal(compare(claimed, given), agreement, `${claimed} and ${given}`);
});

test('any date is the same in three spellings, and differs from the next day', () => {
  const dates = fc.date({ min: new Date('1600-01-01'), max: new Date('2099-01-01'), noInvalidDate: true });
  const spell = (date: Date, locale: string) =>
    date.toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' });
  fc.assert(
    fc.property(dates, (date) => {
      const iso = date.toISOString().slice(0, 10);
      assert.deepEqual(
        [compare(spell(date, 'en-GB'), iso), compare(iso, spell(date, 'en-US'))],
        ['same', 'same'],
      );
      assert.equal(compare(spell(new Date(+date + 86_400_000), 'en-GB'), iso), 'different');
    }),
    { seed: 8 },
  );
});

test('a number that names something is not rounded, and a bound may leave its own number out', () => {
  for (const [claimed, given, agreement] of [
    ['It listens on port 5000.', 'It listens on port 5050.', 'different'],
    ['The status is 500.', 'The status is 503.', 'different'],
    ['It gives a 400 error.', 'It gives a 404 error.', 'different'],
    ['It has 300 seats.', 'It has 304 seats.', 'same'],
    ['It came in version 4.0.', 'It came in version 4.3.', 'different'],
    ['It needs Go 1.20.', 'It needs Go 1.22.', 'different'],
    ['It needs Go 1.20.', 'It needs Go 1.2.', 'open'],
    ['The ratio is 2.5.', 'The ratio is 2.48.', 'same'],
    ['more than 20', '20', 'open'],
    ['more than 20', 'over 20', 'same'],
    ['at least 20', '20', 'same'],
    ['up to 20', '20', 'same'],
    ['before 1940', '1940', 'open'],
  ])
    assert.equal(compare(claimed, given), agreement, `${claimed} and ${given}`);
});

test('a weekday or a time is no part of a date', () => {
  for (const [text, date] of [
    ['It sank on Friday, 2 May 1986.', '2 May 1986'],
    ['It sank on May 2nd, 1986 at 4:15 pm.', 'May 2nd, 1986'],
    ['It sank at 04:15 on 2 May 1986.', '2 May 1986'],
    ['It sank at 1986-05-02T04:15:00Z.', '1986-05-02'],
  ]) {
    const { span } = findValues(text).find(({ kind }) => kind === 'date');
    assert.equal(text.slice(span.start, span.end), date);
  }
});

const datesIn = (text) =>
  findValues(text).flatMap(({ date }) => (date?.month ? [[date.year, date.month, date.day]] : []));

test('a date is found without the space before its month, and with spaces between its numbers', () => {
  for (const text of ['It fell on 5thMarch 2019.', 'It fell on Tuesday, 2019 03 05.'])
    assert.deepEqual(datesIn(text), [[2019, 3, 5]], text);
});

test('a day that depends on when it is read is no date', () => {
  assert.deepEqual(datesIn('Today at 5pm the market closed. Tomorrow at 9.30 am it opens.'), []);
  assert.deepEqual(datesIn('Today, 5 March 2019, it closed at noon.'), [[2019, 3, 5]]);
  assert.deepEqual(datesIn('It falls on 29 February.'), [[null, 2, 29]]);
});
