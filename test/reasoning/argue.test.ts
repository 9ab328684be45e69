import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pinNode, smallestFlip } from '../../src/reasoning/report/argue.js';
import { newNode } from '../../src/reasoning/tree/tree.js';
import { addStatement, digDeeper } from '../../src/reasoning/extend.js';
import { fakeModels, never, sampleReport, usage } from '../fakes.js';

const withPins = (report, pins) => pins.reduce((pinned, { id, value }) => pinNode(pinned, id, value), report);

test('a pin moves the probability, and lifting it restores the report', () => {
  const report = sampleReport();
  const pinned = pinNode(report, 'T0', true);
  assert.ok(pinned.probability > report.probability);
  assert.equal(pinned.nodes[1].marginal, 1);
  assert.deepEqual(pinNode(pinned, 'T0', null), report);
});

test('a verdict rests on pins only where it would differ without them', () => {
  const { verdict, basis } = pinNode(sampleReport(), 'claim', true);
  assert.deepEqual([verdict, basis], ['supported', 'pins']);
  assert.equal(pinNode(sampleReport(), 'F0', true).basis, 'model');
});

test('a doubtful passage is not firm, whatever the method', () => {
  for (const method of ['maieutic', 'paper', 'direct']) {
    const nodes = [newNode({ id: 'E0', parent: 'claim', kind: 'evidence', text: 'Whales swim.' })];
    const relations = [{ from: 'E0', to: 'claim', kind: 'contradicts', strength: 0.7 }];
    const claim = { ...sampleReport().nodes[0], pTrue: null, pTrueOfNegation: null };
    assert.equal(sampleReport({ method, nodes: [claim, ...nodes], relations }).verdict, 'unclear');
  }
});

test('the smallest flip tips the verdict, and no pin of it can be spared', () => {
  const base = sampleReport();
  const report = sampleReport({
    relations: [
      ...base.relations,
      { from: 'F0', to: 'claim', kind: 'supports', whenFalse: true, strength: 0.9 },
    ],
  });
  assert.equal(report.verdict, 'refuted');
  const flip = smallestFlip(report);
  assert.ok(withPins(report, flip).probability > 0.5);
  for (const spared of flip)
    assert.ok(
      withPins(
        report,
        flip.filter((pin) => pin !== spared),
      ).probability <= 0.5,
    );
  assert.equal(smallestFlip(sampleReport({ relations: [] })), null);
});

test("the user's statement is pinned and counts", async () => {
  const report = sampleReport();
  const added = await addStatement(report, 'Whales are a kind of fish.', fakeModels(), never);
  assert.deepEqual([added.nodes.at(-1).kind, added.nodes.at(-1).pin], ['user', true]);
  assert.deepEqual([added.verdict, added.basis], ['supported', 'pins']);
});

test('digging deeper twice adds new statements under the node, and adds to the cost', async () => {
  let written = 0;
  const models = fakeModels({
    write: async () => ({ text: `Calves drink ${++written} times.`, ending: 'complete', usage }),
  });
  const once = await digDeeper(sampleReport(), 'F0', models, {}, never);
  const twice = await digDeeper(once, 'F0', models, {}, never);
  assert.deepEqual(
    twice.nodes.filter(({ parent }) => parent === 'F0').map(({ id }) => id),
    ['F0T0', 'F0F0', 'F0T1', 'F0F1'],
  );
  assert.ok(twice.cost.requests > once.cost.requests);
});
