import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withoutContrast } from '../../src/language/contrast.js';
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
    ['Ships that are old have sunk.', 'Ships that are old have not sunk.'],
    ['Galileo proved Earth is round.', 'Galileo did not prove Earth is round.'],
    ['Owls hunt at night.', 'Owls do not hunt at night.'],
    ['A cello has four strings.', 'A cello does not have four strings.'],
    ['The ferry has sunk.', 'The ferry has not sunk.'],
    ['Orla bought a sloop and sailed it home.', null],
    ['Owls often hunt at night.', null],
    ['Owls have no teeth.', null],
  ]) {
    assert.equal(negateByRule(statement), negation);
  }
});

test('a rejected alternative is dropped only at the end of a whole sentence', () => {
  assert.equal(withoutContrast('Whales are mammals, not fish.'), 'Whales are mammals.');
  const inside = 'Paris, not Rome, is the capital.';
  assert.equal(withoutContrast(inside), inside);
});
