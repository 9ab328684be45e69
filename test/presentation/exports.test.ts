import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answerSections } from '../../src/presentation/answer.js';
import { reportToHtml } from '../../src/presentation/html.js';
import { escapeMarkdown } from '../../src/presentation/markdown-text.js';
import { reportToMarkdown } from '../../src/presentation/markdown.js';
import { plainJson } from '../../src/presentation/plain-text.js';
import { reportToText } from '../../src/presentation/text.js';
import { reportToSvg } from '../../src/presentation/svg.js';
import { pinNode } from '../../src/reasoning/report/argue.js';
import { sampleReport } from '../fakes.js';
import { bareReport, compoundReport, disputedReport, HOSTILE, hostileReport } from './reports.js';

const markdown = new MarkdownIt({ html: true, linkify: true });
const PIECES = [
  ...'\\`*_[]()<>&|~$#!{}-+=.:/@"\n ',
  '1',
  'a',
  '    ',
  '&amp;',
  'http://',
  'ftp://',
  'www.',
  'example.com',
  'mailto:',
  '$(zap)',
  '---',
];

test('escaped text renders as itself, with no link, icon or other markup', () => {
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(''));
  const rendersAsItself = (text: string) => {
    const plain = text.replace(/\s+/g, ' ').trim();
    const html = markdown.render(escapeMarkdown(text));
    assert.equal(html.replaceAll('\u2060', ''), plain && `<p>${markdown.utils.escapeHtml(plain)}</p>\n`);
    assert.doesNotMatch(html, /\$\(|:\/\/|www\.|@\w/);
  };
  fc.assert(fc.property(texts, rendersAsItself), { seed: 1, numRuns: 3000, examples: [[HOSTILE]] });
});

const tags = (source: string) => new Set(source.match(/<\/?\w+|[\w-]+="/g));

test('markup in a report adds no element or attribute to any export', () => {
  for (const write of [reportToHtml, reportToSvg, (report) => markdown.render(reportToMarkdown(report))]) {
    assert.deepEqual(tags(write(hostileReport())), tags(write(hostileReport('Plain words.'))));
  }
});

test('no output holds a character that moves the cursor or reorders text, and JSON loses none', () => {
  const report = hostileReport('Tin \x1b[2J\x07\x7f\x9b\x85 \u202emelts\u2066\u200f\u061c.');
  for (const write of [reportToHtml, reportToSvg, reportToMarkdown, reportToText, (one) => plainJson(one)]) {
    assert.match(write(report), /melts/);
    assert.doesNotMatch(write(report), /(?!\n)[\p{Cc}\p{Bidi_Control}]/u);
  }
  assert.equal(JSON.parse(plainJson(report)).claim, report.claim);
});

test('every export gives the claim, and says when its verdict rests on a pin', () => {
  for (const write of [reportToHtml, reportToSvg, reportToMarkdown]) {
    assert.match(
      write(pinNode(sampleReport(), 'claim', true)),
      /Supported \(by your pins\).*Whales are fish/s,
    );
    assert.doesNotMatch(write(sampleReport()), /pins/);
    assert.match(
      write(bareReport('Tea is nice.', null, { unverifiable: 'An opinion.' })),
      /Unverifiable.*An opinion/s,
    );
  }
});

test('Markdown nests the tree and counts what was set aside', () => {
  const text = reportToMarkdown(sampleReport());
  assert.match(
    text,
    /^- \*\*For\*\* .*Every animal.*\n {2}- \*\*Objection\*\* \(accepted, belief 90%\): Dolphins/m,
  );
  assert.match(text, /Set aside as unreliable: 1 statement/);
  assert.doesNotMatch(text, /eggs/);
});

test('the answer names the part that fails, and passages that disagree', () => {
  const first = (report) =>
    answerSections(report)[0]!.entries.map(({ label, node }) => `${label} ${node.id}`);
  assert.deepEqual(first(compoundReport()), ['Holds P0', 'Fails P1']);
  assert.deepEqual(first(disputedReport()), ['For E0', 'Against E1']);
});
