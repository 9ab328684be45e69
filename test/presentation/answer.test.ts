import assert from 'node:assert/strict';
import { test } from 'node:test';
import { reportToHtml } from '../../src/presentation/html.js';
import { keyLinks, mergeLinks } from '../../src/presentation/links.js';
import { reportToMarkdown } from '../../src/presentation/markdown.js';
import { reportToSvg } from '../../src/presentation/svg.js';
import { reportToText } from '../../src/presentation/text.js';
import { basisSentence, headline } from '../../src/presentation/wording.js';
import { checkClaim } from '../../src/reasoning/check.js';
import { pinNode } from '../../src/reasoning/report/argue.js';
import { parseReport } from '../../src/reasoning/report/schema.js';
import { fakeModels, never, sampleReport } from '../fakes.js';
import { compoundReport, groundedReport } from './reports.js';

test('a reason that only contradicts the negation is not shown as support', () => {
  const report = groundedReport();
  const drawn = keyLinks(report, mergeLinks(report)).filter(({ from }) => from === 'F0');
  assert.deepEqual(
    drawn.map(({ kind }) => kind),
    ['contradicts'],
  );
  assert.match(reportToHtml(report), /Contradicts the negation of \(80%\)/);
  const relations = report.relations.filter(({ from, viaNegation }) => from !== 'F0' || viaNegation);
  assert.match(
    reportToText(sampleReport({ ...report, relations })),
    /Against \[\w+\] The Berlin Wall fell in 1989/,
  );
});

test('a passage stands under its reason with its citation, and an overruled reason says so', () => {
  const text = reportToText(groundedReport());
  assert.match(
    text,
    /\n {2}Held true: The Berlin Wall fell in 1989\.\n {4}Confirmed by: The Wall.* \(history\.md:9\)\n/,
  );
  assert.match(text, /\n {2}Overruled: East Germany opened.*\n {4}Contradicted by: .* \(history\.md:7\)\n/);
  assert.match(text, /For \[overruled by a source\].*\n│ {2}└─ Contradicted by .* \(history\.md:7\)\n/);
  assert.doesNotMatch(text, /with no source|sources disagree/);
  assert.match(reportToMarkdown(groundedReport()), /1989\.\n {2}- \*\*Confirmed by:\*\* The Wall.*history/);
});

test('a pin among the reasons is named, even where the verdict would be the same without it', () => {
  const report = pinNode(sampleReport(), 'F0', true);
  assert.equal(report.basis, 'model');
  assert.match(basisSentence(report), /^Rests on what you pinned\..*the verdict is the same/);
  assert.match(basisSentence(sampleReport()), /knowledge alone, with no source/);
});

test('a known fact is not called a pin, until the user pins it otherwise', async () => {
  const range = { start: { line: 3, character: 0 }, end: { line: 3, character: 16 } };
  const facts = [{ text: 'Whales are fish.', value: true, source: { path: 'facts.json', range } }];
  const checked = await checkClaim({ claim: 'Whales are fish.', facts }, fakeModels(), {}, never);
  const report = parseReport(JSON.stringify(checked));
  assert.match(headline(report), /^Supported \(by a known fact\)/);
  assert.match(reportToText(report), /Known fact: Whales are fish\. \(facts\.json:4\)/);
  assert.doesNotMatch(reportToText(report), /pin/i);
  assert.match(basisSentence(pinNode(report, 'claim', false)), /you pinned/);
});

test('a compound claim that is pinned true has no failing part, whichever is pinned first', () => {
  const held = pinNode(compoundReport(), 'claim', true);
  assert.doesNotMatch(reportToText(held), /Fails/);
  assert.match(reportToText(held), /Held true with the claim: Canberra is the largest/);
  assert.ok(held.nodes.every(({ kind, value }) => kind !== 'part' || value));

  const denied = pinNode(held, 'P1', false);
  assert.deepEqual([denied.verdict, denied.nodes[0]!.pin], ['refuted', undefined]);
  assert.deepEqual(pinNode(denied, 'claim', true).nodes, held.nodes);
});

test('a correction is given only under a refuted verdict', () => {
  const supported = pinNode(compoundReport(), 'claim', true);
  for (const write of [reportToText, reportToMarkdown, reportToHtml, reportToSvg]) {
    assert.doesNotMatch(write(supported), /Correction/);
    assert.match(write(pinNode(supported, 'claim', null)), /Correction/);
  }
});
