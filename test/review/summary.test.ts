import assert from 'node:assert/strict';
import { test } from 'node:test';
import { printResults } from '../../src/cli/review/output.js';
import { describeDoubts } from '../../src/cli/review/text.js';
import { progressDescriber } from '../../src/review/progress.js';
import { describeSummary, overviewOf, summarize } from '../../src/review/summary.js';
import { readReport, recalledReport, reviewOf } from './reviews.js';

const file = (path, report) => reviewOf(report.claim, [[report.claim, report]], [], path);

test('no findings is not passed off as a pass', () => {
  const said = (report) => describeSummary(summarize([file('a.md', report)]));
  assert.match(said(readReport('So.', 'for', 'So.')), /^0 findings\. 1 of 1 claim confirmed\./);
  for (const verdict of ['unclear', 'supported'])
    assert.match(
      said(recalledReport('So.', verdict, 0.7)),
      /^0 findings, but most claims are unconfirmed\. 0 of 1/,
    );
});

test('of many doubtful sentences, only the most doubtful are listed', () => {
  const files = Array.from({ length: 200 }, (_, at) =>
    file(`${at}.md`, recalledReport('So.', 'unclear', 0.7 - at / 500)),
  );
  const lines = describeDoubts(overviewOf(files).doubts, (path) => path);
  assert.equal(lines[1], '  199.md:1:1: doubtful, leans false: So.');
  assert.match(lines[11], /and 190 more/);
  assert.deepEqual(
    describeDoubts(overviewOf([file('a.md', readReport('So.', null, 'Near.'))]).doubts, (path) => path).slice(
      1,
      3,
    ),
    ['  a.md:1:1: not in the sources: So.', '    nearest passage notes.md:5:1: Near.'],
  );
});

test('the time left follows the latest pace, not the cached claims before it', () => {
  let now = 0;
  const describe = progressDescriber(() => now);
  const said = Array.from({ length: 150 }, (_, at) => {
    now += at < 100 ? 1 : 6000;
    return describe({ done: at + 1, total: 200 });
  });
  assert.equal(said[99], 'Checked 100 of 200 claims');
  assert.equal(said[149], 'Checked 150 of 200 claims, about 5 min left');
});

test('the terminal judges each sentence once, for its output and its exit status', async (t) => {
  t.mock.method(console, 'log', () => undefined);
  t.mock.method(console, 'error', () => undefined);
  for (const format of ['text', 'sarif']) {
    const report = readReport('So.', 'for', 'So.');
    const judged = t.mock.fn(() => 'stated');
    Object.defineProperty(report, 'grounding', { get: judged });
    const summary = await printResults(
      { files: [{ name: 'a.md', review: file('a.md', report) }] },
      { format },
    );
    assert.deepEqual([judged.mock.callCount(), summary.standings.confirmed], [1, 1], format);
  }
});
