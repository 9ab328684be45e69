import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newNode } from '../../src/reasoning/tree/tree.js';
import { byDoubt, describeTally, standingsOf, tally, verifiedByHand } from '../../src/review/standing.js';
import { sampleReport } from '../fakes.js';
import {
  claimNode,
  passageNode,
  rangeIn,
  readReport,
  recalledReport,
  relation,
  reviewOf,
} from './reviews.js';

const one = (text, outcome, ...findings) => standingsOf(reviewOf(text, [[text, outcome]], findings), text)[0];
const part = (id, text, pTrue = null) =>
  newNode({ id, parent: 'claim', kind: 'part', text, pTrue, pTrueOfNegation: pTrue && 1 - pTrue });

test('each sentence has a standing, and the most doubtful come first', () => {
  const outcomes = [
    ['Title.', { skipped: 'It is a heading.' }],
    ['Read.', readReport('Read.', 'for', 'It is read.')],
    ['Recalled.', recalledReport('Recalled.', 'supported', 0.9)],
    ['Failed.', { error: { code: 'timeout', message: 'Slow.' } }],
    ['Absent.', readReport('Absent.', null, 'Nearby.')],
    ['Likely.', recalledReport('Likely.', 'unclear', 0.65)],
    ['Unlikely.', recalledReport('Unlikely.', 'unclear', 0.3)],
    ['Wrong.', readReport('Wrong.', 'against', 'Right.')],
  ];
  const text = outcomes.map(([written]) => written).join(' ');
  const standings = standingsOf(reviewOf(text, outcomes, [['Wrong.', 'refuted']]), text);
  assert.deepEqual(
    standings.toSorted(byDoubt).map(({ label, basis, passage }) => [label, basis, passage?.role]),
    [
      ['Contradicted', 'passage', 'deciding'],
      ['Doubtful, leans false', 'memory', undefined],
      ['Doubtful, leans true', 'memory', undefined],
      ['Not in the sources', null, 'nearest'],
      ['Not checked', null, undefined],
      ['Believed by the model', 'memory', undefined],
      ['Confirmed', 'passage', 'deciding'],
      ['Not checked', null, undefined],
    ],
  );
  assert.equal(
    describeTally(tally(standings.with(5, verifiedByHand(standings[5], 'I asked.')))),
    '2 of 7 claims confirmed (1 by hand). 1 believed by the model alone, 1 contradicted, 1 doubtful, 1 not in the sources, 1 not checked.',
  );
});

test('a brief check says that no reasons were examined', () => {
  for (const verdict of ['supported', 'unclear']) {
    const { basis, reason } = one('So.', recalledReport('So.', verdict, 0.8, { brief: true }));
    assert.equal(basis, 'memory');
    assert.match(reason, /No reasons were examined/);
  }
});

test('a finding outweighs a verdict, and a refutation with no finding is dismissed', () => {
  const believed = recalledReport('Run it.', 'supported', 0.95);
  const stale = one('Run it.', believed, ['it', 'stale-reference']);
  assert.deepEqual([stale.standing, stale.fault], ['contradicted', rangeIn('Run it.', 'it')]);
  assert.equal(one('Run it.', believed, ['Run it.', 'unsupported']).standing, 'unsourced');
  assert.equal(
    one('Run it.', believed, ['Run it.', 'refuted', { severity: 'warning' }]).standing,
    'doubtful',
  );
  assert.equal(one('Wrong.', readReport('Wrong.', 'against', 'Right.')).isDismissed, true);
});

test('only the words of the part that fails are at fault', () => {
  const text = 'The old *mill* is made of stone and was built in 1875.';
  const report = sampleReport({
    model: null,
    nodes: [
      claimNode(text),
      part('P0', 'The old mill is made of stone.'),
      part('P1', 'The old mill was built in 1875.'),
      passageNode('E0', 'P0', 'for', 'It is of stone.'),
      passageNode('E1', 'P1', 'against', 'It was built in 1911.'),
    ],
    relations: [relation('E0', 'P0', true), relation('E1', 'P1', false)],
  });
  const { fault, passage } = one(text, report, [text, 'refuted']);
  assert.deepEqual([fault, passage.text], [rangeIn(text, 'was built in 1875'), 'It was built in 1911.']);
});

test('a passage for one part does not confirm the part that the model recalls', () => {
  const report = sampleReport({
    nodes: [
      claimNode('A and B.'),
      part('P0', 'A.'),
      part('P1', 'B.', 0.999),
      passageNode('E0', 'P0', 'for', 'A is so.'),
    ],
    relations: [relation('E0', 'P0', true)],
  });
  const firm = { ...report, verdict: 'supported', basis: 'evidence' };
  assert.equal(one('A and B.', firm).basis, 'memory');
});

test('a passage under a reason is given with that reason', () => {
  const { nodes, relations } = sampleReport();
  const report = sampleReport({
    nodes: [...nodes, passageNode('E0', 'F0', 'for', 'Whales are marine mammals.')],
    relations: [...relations, relation('E0', 'F0', true)],
  });
  const { passage } = one('Whales are fish.', report, ['Whales are fish.', 'refuted']);
  assert.deepEqual([passage.text, passage.via], ['Whales are marine mammals.', 'Whales are mammals.']);
});
