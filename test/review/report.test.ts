import MarkdownIt from 'markdown-it';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readDocument } from '../../src/documents/read.js';
import { annotate } from '../../src/review/report/draft.js';
import { reviewToHtml } from '../../src/review/report/html.js';
import { reviewToMarkdown } from '../../src/review/report/markdown.js';
import { millDraft, rangeIn, readReport, reviewOf } from './reviews.js';

const rendered = (drafts) => [
  reviewToHtml(drafts),
  new MarkdownIt({ html: true, linkify: true }).render(reviewToMarkdown(drafts)),
];

test("a report has the draft, its passages and reasons, the writer's notes, and no folder of this machine", async () => {
  for (const page of rendered([await millDraft()])) {
    for (const expected of [
      /2 of 8 claims confirmed \(1 by hand\)/,
      /opened in <(?:mark|b)>1932</,
      /It opened in 1911\./,
      /Whales breathe air with lungs\./,
      /Seen in the parish register\./,
      /mill\.md:5/,
      /grind --fine/,
      /no option/,
    ])
      assert.match(page, expected);
    assert.doesNotMatch(page, /\/home\//);
  }
});

test('a draft keeps its headings, lists and tables, however its source is laid out', async () => {
  const rows = (cell, ...texts) =>
    `<tr>\n${texts.map((text) => `<${cell}>${text}</${cell}>\n`).join('')}</tr>`;
  for (const [name, text] of [
    ['a.md', '# Metal\n\n| Metal | Use |\n|-|-|\n| Tin | Cans |\n| Lead | Pipes |\n\n- One. Two.'],
    [
      'a.html',
      `<h1>Metal</h1><table>${rows('th', 'Metal', 'Use')}${rows('td', 'Tin', 'Cans')}${rows('td', 'Lead', 'Pipes')}</table><ul>\n<li>One. Two.</li></ul>`,
    ],
  ]) {
    const draft = {
      name,
      document: await readDocument(name, text),
      review: reviewOf(text, []),
    };
    assert.match(rendered([draft])[1], /<th>Use<.*<td>Lead<\/td>\s<td>Pipes</s);
    assert.deepEqual(
      annotate(draft).blocks.map(({ kind, cells }) => `${kind} ${cells.length}`),
      ['heading 1', 'header 2', 'row 2', 'row 2', 'item 1'],
      name,
    );
  }
});

test('a result is not shown on a sentence that has changed', async () => {
  const draft = await millDraft();
  const document = await readDocument('draft.md', draft.document.text.replace('of elm', 'of ash'));
  for (const page of rendered([{ ...draft, document }])) {
    assert.match(page, /1 of 8 claims confirmed/);
    assert.doesNotMatch(page, /elm/);
  }
});

test('whatever a draft, a source or a note holds stays text', async () => {
  const active = '<img src=x> [a](//x.example) ``` </style> <!-- end of maieutic-report -->';
  const text =
    'Tin is soft. Lead is soft. Zinc is \\<img src=x\\> hard.\n\n````\n```\n<img src=x>\n<!-- end of maieutic-report -->\nTin is hard.\n````\n';
  const source = {
    path: active,
    range: rangeIn(text, 'Tin'),
    page: { title: active, url: 'javascript:alert(1)' },
  };
  const review = reviewOf(text, [['Tin is soft.', readReport(active, 'for', active, { source })]]);
  const drafts = [
    {
      name: active,
      document: await readDocument('a.md', text),
      review: { ...review, notices: [active] },
      verified: (sentence) => (sentence.text.startsWith('Lead') ? active : undefined),
    },
  ];
  for (const page of rendered(drafts)) assert.doesNotMatch(page, /<img|<script|href="(?!#)/);
  const pasted = await readDocument('b.md', `Gold is heavy.\n\n${reviewToMarkdown(drafts)}\nIron rusts.`);
  assert.deepEqual(
    pasted.sentences.map(({ text }) => text),
    ['Gold is heavy.', 'Iron rusts.'],
  );
  assert.deepEqual((await readDocument('b.html', reviewToHtml(drafts))).sentences, []);
});
