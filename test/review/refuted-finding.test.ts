import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Positions } from '../../src/core/positions.js';
import { refutedFinding } from '../../src/review/findings/refuted.js';
import { groundedReport } from '../presentation/reports.js';

test('a finding quotes and cites the passage under its reason', () => {
  const report = groundedReport();
  const text = report.claim;
  const claim = { document: { text }, sentence: { text, span: { start: 0, end: text.length } } };
  const { message, related } = refutedFinding(claim as never, report, (span) =>
    new Positions(text).rangeOf(span),
  );
  assert.match(message, /reason: “The Berlin Wall fell in 1989\.” The source says: “The Wall came down/);
  assert.deepEqual([related[0]!.path, related[0]!.range.start.line], ['history.md', 8]);
});
