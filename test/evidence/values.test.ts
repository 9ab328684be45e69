import assert from 'node:assert/strict';
import { test } from 'node:test';
import { applyChange, matchValues } from '../../src/evidence/reading/values.js';

test('spelling a value as the passage does loses nothing that the verifier must see', () => {
  for (const [claim, passage] of [
    ['The fare is $90.', 'The fare is 90 pesos.'],
    ['The rope is 25 feet long.', 'The rope is 25 fathoms long.'],
    ['It sank on 2 May 1986 at 04:15.', 'It sank on 2 May 1986 at 23:50.'],
    ['It sank on Friday, 2 May 1986.', 'It sank on Sunday, 2 May 1986.'],
  ])
    assert.equal(matchValues(claim, [passage]).wording, claim);
});

test('a correction changes one whole value, and has the capitals of its place', () => {
  for (const [claim, from, to, corrected] of [
    ['The barn of 1862 has 6 doors.', '6', '4', 'The barn of 1862 has 4 doors.'],
    ['The barn has six doors.', 'six', 'Four', 'The barn has four doors.'],
    ['Six doors remain.', 'Six', 'four', 'Four doors remain.'],
    ['It fell on 2 May 1986.', '2 May 1986', 'June 3, 1986', 'It fell on June 3, 1986.'],
    ['It has 6 doors and 6 windows.', '6', '4', null],
  ])
    assert.equal(applyChange(claim, { from, to, text: '' }), corrected);
});
