import MarkdownIt from 'markdown-it';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toSarif } from '../../src/cli/review/sarif.js';
import { summarize } from '../../src/review/summary.js';
import { describeFindings } from '../../src/cli/review/text.js';
import { linkTo, webSource } from '../../src/core/web-source.js';
import { reportToHtml } from '../../src/presentation/html.js';
import { reportToMarkdown } from '../../src/presentation/markdown.js';
import { reportToText } from '../../src/presentation/text.js';
import { parseReport } from '../../src/reasoning/report/schema.js';
import { disputedReport } from './reports.js';

const source = webSource('https://wiki.example/index.php?oldid=7#Crew', 'He orbited (alone).', {
  title: 'Apollo [11]',
  credit: 'Example Wiki, CC BY-SA 4.0',
});
const LINK = 'https://wiki.example/index.php?oldid=7#Crew:~:text=He%20orbited%20%28alone%29.';

function citing(cited = source) {
  const report = disputedReport();
  const nodes = report.nodes.map((node) => (node.kind === 'evidence' ? { ...node, source: cited } : node));
  return { ...report, nodes };
}

test('a link finds a long quotation by its ends, with the marks of the fragment escaped', () => {
  assert.equal(
    linkTo('https://a.example/p', 'One, well-known a&b four five six seven eight nine.'),
    'https://a.example/p#:~:text=One%2C%20well%2Dknown%20a%26b%20four,six%20seven%20eight%20nine.',
  );
});

test('every export names the page, credits it and links to it', () => {
  const label = 'Apollo [11]; Example Wiki, CC BY-SA 4.0';
  assert.ok(reportToText(citing()).includes(`(${label} ${LINK})`));
  assert.ok(reportToHtml(citing()).includes(`<a href="${LINK}" rel="noreferrer">${label}</a>`));
  assert.ok(new MarkdownIt().render(reportToMarkdown(citing())).includes(`<a href="${LINK}">${label}</a>`));
});

test('a saved report keeps its pages, and only a web address becomes a link', () => {
  assert.deepEqual(parseReport(JSON.stringify(citing())).nodes, citing().nodes);
  const other = citing({ ...source, page: { title: 'Apollo', url: 'command:quit' } });
  assert.throws(() => parseReport(JSON.stringify(other)), { code: 'bad-report' });
  assert.doesNotMatch(reportToHtml(other) + reportToMarkdown(other), /command:quit/);
});

test('a finding links to the page in text and in SARIF', () => {
  const related = [{ ...source, quote: 'He orbited.' }];
  const finding = {
    rule: 'refuted',
    severity: 'error',
    range: source.range,
    message: 'm',
    related,
    key: 'k',
  } as const;
  const review = { path: '/a.md', notices: [], sentences: [], findings: [finding] };
  assert.ok(describeFindings({ name: 'a.md', text: 'a', review }, String).join('\n').includes(`${LINK} `));
  assert.deepEqual(toSarif([review], summarize([review])).runs[0]!.results![0]!.relatedLocations, [
    { id: 1, message: { text: `He orbited. ([Apollo \\[11\\]; Example Wiki, CC BY-SA 4.0](${LINK}))` } },
  ]);
});
