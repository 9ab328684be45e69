import assert from 'node:assert/strict';
import { test } from 'node:test';
import { argueAgain } from '../../src/reasoning/argue-again.js';
import { addStatement } from '../../src/reasoning/extend.js';
import { pinNode } from '../../src/reasoning/report/argue.js';
import { fakeModels, never, sampleReport } from '../fakes.js';

test('a new report takes over pins by their wording, and names those that it has no place for', async () => {
  const own = await addStatement(sampleReport(), 'Whales are big fish.', fakeModels(), never);
  const earlier = pinNode(pinNode(pinNode(own, 'U0', false), 'F0', false), 'F1', true);
  const { nodes } = sampleReport();
  const texts = { F0: 'Whales suckle their young.', F1: 'Whales are mammals.' };
  const fresh = sampleReport({
    nodes: nodes.map((node) => ({ ...node, text: texts[node.id] ?? node.text })),
  });

  const report = await argueAgain(earlier, fresh, async () => fakeModels(), never);
  assert.deepEqual(
    report.nodes.flatMap(({ id, pin }) => (pin === undefined ? [] : [[id, pin]])),
    [
      ['F1', false],
      ['U0', false],
    ],
  );
  assert.match(report.notices.join('\n'), /^Your pin on “Whales breathe air with lungs\.” was dropped.*$/);
});

test('without pins the new report is left as it is, and no model is loaded', async () => {
  const fresh = sampleReport();
  assert.deepEqual(await argueAgain(sampleReport(), fresh, () => assert.fail(), never), fresh);
});
