import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { linkLabel, mergeLinks } from '../../src/presentation/links.js';
import { layOutTree } from '../../src/presentation/tree-layout.js';
import { treeRows } from '../../src/presentation/tree-rows.js';
import { estimateWidth, wrapText } from '../../src/presentation/wrap-text.js';
import type { Relation } from '../../src/reasoning/report/report.js';
import { newNode } from '../../src/reasoning/tree/tree.js';
import { sampleReport } from '../fakes.js';

const sample = sampleReport();

test('wrapped lines fit, and lose nothing but spaces', () => {
  const property = fc.property(
    fc.string({ unit: fc.constantFrom(...'iW 鲸🐳\n'), size: 'medium' }),
    (text) => {
      const lines = wrapText(text, 6, estimateWidth);
      assert.ok(lines.every((line) => estimateWidth(line) <= 6));
      assert.equal(lines.join('').replace(/\s/g, ''), text.replace(/\s/g, ''));
    },
  );
  fc.assert(property, { seed: 1 });
});

test('in any tree every statement gets a card of its own inside the picture', () => {
  const shapes = fc.array(fc.tuple(fc.nat(), fc.nat(40)), { maxLength: 30, size: 'max' });
  const property = fc.property(shapes, fc.integer({ min: 200, max: 1600 }), (shape, room) => {
    const nodes = [sample.nodes[0]!];
    for (const [above, words] of shape) {
      const parent = nodes[above % nodes.length]!.id;
      nodes.push(
        newNode({ id: `N${nodes.length}`, parent, kind: 'explanation', text: 'word '.repeat(words) }),
      );
    }
    const layout = layOutTree(treeRows({ ...sample, nodes }), room, estimateWidth);
    const cards = [...layout.cards.values()];
    assert.equal(cards.length, nodes.length);
    for (const [index, a] of cards.entries()) {
      assert.ok(a.x + a.width <= layout.width && a.y + a.height <= layout.height);
      for (const b of cards.slice(0, index)) {
        assert.ok(
          a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height || b.y >= a.y + a.height,
        );
      }
    }
  });
  fc.assert(property, { seed: 1 });
});

test('relations of one pair merge where they pull the same way', () => {
  const labels = (...changes: Partial<Relation>[]) => {
    const relations = changes.map((change): Relation => ({
      from: 'a',
      to: 'b',
      kind: 'supports',
      strength: 0.9,
      ...change,
    }));
    return mergeLinks({ ...sample, relations }).map((link) => linkLabel(link, 'a'));
  };
  assert.deepEqual(labels({}, { strength: 0.7 }), ['Supports']);
  assert.deepEqual(labels({}, { from: 'b', to: 'a' }), ['Agrees with']);
  assert.deepEqual(labels({}, { kind: 'contradicts' }), ['Supports', 'Contradicts']);
  assert.deepEqual(labels({ kind: 'contradicts', whenFalse: true }), ['Needed for']);
  assert.deepEqual(labels({ whenFalse: true }), ['Cannot both be false']);
});
