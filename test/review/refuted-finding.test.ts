import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Positions } from '../../src/core/positions.js';
import { excerpt } from '../../src/review/findings/excerpt.js';
import { briefRefutation, refutedFinding } from '../../src/review/findings/refuted.js';
import { standingsOf } from '../../src/review/standing.js';
import { sampleReport } from '../fakes.js';
import { groundedReport } from '../presentation/reports.js';
import { passageNode, readReport, relation, reviewOf } from './reviews.js';

function findingOf(report) {
  const text = report.claim;
  const claim = { document: { text }, sentence: { text, span: { start: 0, end: text.length } } };
  return refutedFinding(claim as never, report, (span) => new Positions(text).rangeOf(span));
}

test('a finding quotes and cites the passage under its reason', () => {
  const { message, related } = findingOf(groundedReport());
  assert.match(message, /reason: “The Berlin Wall fell in 1989\.” The source says: “The Wall came down/);
  assert.deepEqual([related[0]!.path, related[0]!.range.start.line], ['history.md', 8]);
});

test("a finding quotes its source where one of the model's reasons weighs more", () => {
  const { nodes, relations } = sampleReport();
  const report = sampleReport({
    nodes: [...nodes, passageNode('E0', 'claim', 'against', 'No whale is a fish.')],
    relations: [...relations, relation('E0', 'claim', false)],
  });
  const { message } = findingOf({ ...report, deciding: ['F0', 'E0'] });
  assert.match(message, /reason: “Whales are mammals\.” The source says: “No whale is a fish\.”/);
});

test('a long passage is quoted on one line, where it speaks of the claim, and the key stays', () => {
  const [claim, filler] = ['The mill opened in 1932.', 'Geese came and went all year.\n'.repeat(20)];
  const passage = `${filler}The mill\topened in 1911.\n${filler}`;
  const report = readReport(claim, 'against', passage);
  const { message, related, key } = findingOf(report);
  const [standing] = standingsOf(reviewOf(claim, [[claim, report]], [[claim, 'refuted']]));
  const quoted = /The source says: “….{40,80} The mill opened in 1911\. .{40,80}…”$/;
  assert.match(message, quoted);
  assert.match(briefRefutation(standing, claim), new RegExp(`^Contradicted\\. ${quoted.source}`));
  assert.deepEqual([related[0].quote, key], [passage, 'refuted:c71fc725ce64bce1']);
  assert.equal(excerpt('𠮷'.repeat(200), claim), `${'𠮷'.repeat(60)}…`);
});
