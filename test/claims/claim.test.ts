import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cleanClaim } from '../../src/claims/clean.js';

test('what is no claim is refused with its cause', () => {
  for (const [text, code] of [
    [' \n\t', 'empty-claim'],
    ['?!… --', 'not-a-claim'],
    ['const total = price * 2;', 'not-a-claim'],
    ['console.log("Whales are fish.")', 'not-a-claim'],
    ['if (a > b) { return a; }', 'not-a-claim'],
    ['{"retries": 3}', 'not-a-claim'],
    ['def area(r):', 'not-a-claim'],
    ['x'.repeat(2001), 'claim-too-long'],
  ]) {
    assert.throws(() => cleanClaim(text), { code }, text);
  }
});

test('prose that mentions code or numbers is a claim', () => {
  for (const text of ['2 + 2 = 5', 'E = mc^2', 'parse() returns null for an empty file.', 'x'.repeat(2000)]) {
    assert.equal(cleanClaim(text), text);
  }
  assert.equal(cleanClaim('\ufeff Cafe\u0301s\r\n sell\u00a0tea. '), 'Cafés sell tea.');
});

test('any text is either refused or made one line that cleans to itself', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      let claim;
      try {
        claim = cleanClaim(text);
      } catch (error) {
        return assert.match(error.code, /claim/);
      }
      assert.doesNotMatch(claim, /[\p{Cc}\u2028\u2029]/u);
      assert.equal(cleanClaim(claim), claim);
    }),
    { seed: 5 },
  );
});
