import assert from 'node:assert/strict';
import { test } from 'node:test';
import { matchValues } from '../../src/evidence/reading/values.js';

test('spelling a value as the passage does loses nothing that the verifier must see', () => {
  for (const [claim, passage] of [
    ['The fare is $90.', 'The fare is 90 pesos.'],
    ['The rope is 25 feet long.', 'The rope is 25 fathoms long.'],
    ['It sank on 2 May 1986 at 04:15.', 'It sank on 2 May 1986 at 23:50.'],
    ['It sank on Friday, 2 May 1986.', 'It sank on Sunday, 2 May 1986.'],
  ])
    assert.equal(matchValues(claim, [passage]).wording, claim);
});
