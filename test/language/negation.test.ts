import assert from 'node:assert/strict';
import { test } from 'node:test';
import { denies, findDenials } from '../../src/language/denial.js';
import { negateByRule } from '../../src/language/negation.js';

test('finds each word that denies', () => {
  const text = 'Neither owls nor bats swim, and they don’t dive; a cat cannot fly and has no wings.';
  assert.deepEqual(
    findDenials(text).map(({ start, end }) => text.slice(start, end)),
    ['Neither', 'nor', 'don’t', 'cannot', 'no'],
  );
});

test('a word that only looks like a denial is none', () => {
  for (const text of [
    'Tin is not only soft but cheap.',
    'See No. 7.',
    'Pass --no-color.',
    'A knot is a note.',
    'Set no_cache.',
  ])
    assert.equal(denies(text), false, text);
});

test('a rule negates only where "not" denies the whole statement', () => {
  for (const [statement, negation] of [
    ['Whales are fish.', 'Whales are not fish.'],
    ["Tin isn't a gas.", 'Tin is a gas.'],
    ['Owls cannot swim.', 'Owls can swim.'],
    ['The capital of Peru is Lima.', 'The capital of Peru is not Lima.'],
    ['Goats can climb.', 'Goats cannot climb.'],
    ['Some birds are flightless.', null],
    ['People who are tall need long beds.', null],
    ['Galileo proved Earth is round.', null],
    ['Owls hunt at night.', null],
  ]) {
    assert.equal(negateByRule(statement), negation);
  }
});
