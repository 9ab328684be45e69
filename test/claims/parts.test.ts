import assert from 'node:assert/strict';
import { test } from 'node:test';
import { partsOf } from '../../src/claims/parts.js';

test('a claim is split into its assertions, each with its subject', () => {
  for (const [claim, ...parts] of [
    ['Owls hunt at night, and hawks hunt by day.', 'Owls hunt at night.', 'Hawks hunt by day.'],
    ['Ida Lund kept bees and wrote two operas.', 'Ida Lund kept bees.', 'Ida Lund wrote two operas.'],
    [
      'Ida Lund, who was born in Oslo, wrote two operas.',
      'Ida Lund wrote two operas.',
      'Ida Lund was born in Oslo.',
    ],
    ['Ida Lund kept bees; she wrote two operas.', 'Ida Lund kept bees.', 'Ida Lund wrote two operas.'],
    ['Lund wrote a play called Elm, and Berg kept bees.', 'Lund wrote a play called Elm.', 'Berg kept bees.'],
    ['The mill closed. The inn is open.', 'The mill closed.', 'The inn is open.'],
  ])
    assert.deepEqual(partsOf(claim), parts);
});

test('what is not asserted by itself stays in its sentence', () => {
  for (const claim of [
    'If the river floods, the mill stops and the inn closes its cellar.',
    'Lund said that the mill closed, and the inn is open.',
    'Lund said the mill closed, and the inn is open.',
    'Lund thinks the mill is old and the inn is new.',
    'Lund has claimed she kept bees and wrote two operas.',
    'The mill closed and the inn is open, Lund said.',
    'Lund wrote and directed the play.',
    'The cloth was woven in Leeds and sold in York.',
    'Tin and lead are metals.',
    'She sang "I came, and I saw the sea" twice.',
    'Did the mill close, and is the inn open?',
  ])
    assert.deepEqual(partsOf(claim), [claim]);
});

test('verbs under a subject that denies stay together', () => {
  for (const claim of [
    'No runner finished the race and won a medal.',
    'Nobody opened the safe and took the deeds.',
  ])
    assert.deepEqual(partsOf(claim), [claim]);
});
