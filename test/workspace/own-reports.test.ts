import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readDocument } from '../../src/documents/read.js';
import { reportToHtml } from '../../src/presentation/html.js';
import { reportToMarkdown } from '../../src/presentation/markdown.js';
import { reportToSvg } from '../../src/presentation/svg.js';
import { reportToText } from '../../src/presentation/text.js';
import { projectWith, quotesOf } from '../evidence/project.js';
import { never } from '../fakes.js';

const CLAIM = 'The harbour crane lifts nine tonnes of cargo.';
const saved = JSON.parse(
  readFileSync(new URL('../reasoning/fixtures/report-1.json', import.meta.url), 'utf8'),
);
const report = { ...saved, claim: CLAIM };

const EXPORTS = {
  'a.html': reportToHtml(report),
  'b.html': reportToHtml(report, { failure: 'No answer.' }, report),
  'a.svg': reportToSvg(report),
  'a.txt': reportToText(report),
  'a.json': JSON.stringify(report, null, 2),
  'a.jsonl': `${JSON.stringify(report)}\n${JSON.stringify(report)}\n`,
};

test('an exported report is no evidence, no source and no document', async (t) => {
  const { evidence } = projectWith(t, { ...EXPORTS, 'a.md': reportToMarkdown(report) }, ['.']);
  assert.deepEqual(quotesOf(await evidence.search(CLAIM, undefined, never)), []);
  assert.match((await evidence.notices(never)).join(), /a\.html was not read as evidence: it is a report/);
  for (const [name, text] of Object.entries(EXPORTS)) {
    await assert.rejects(
      projectWith(t, { [name]: text }, [name]).evidence.notices(never),
      /report by Maieutic/,
      name,
    );
    const { sentences, notices } = await readDocument(name, text);
    assert.deepEqual([sentences, notices.length], [[], 1], name);
  }
});

test('a report pasted among notes is left out, and the notes are kept', async () => {
  const text = `## Notes\n\nTin is soft.\n\n${reportToMarkdown(report)}\nLead is heavy.`;
  for (const notes of [text, text.replaceAll('\n', '\r\n')]) {
    const { sentences, notices } = await readDocument('a.md', notes);
    assert.deepEqual(
      sentences.map(({ text }) => text),
      ['Notes', 'Tin is soft.', 'Lead is heavy.'],
    );
    assert.match(notices.join(), /reports by Maieutic/);
  }
  assert.equal(
    (await readDocument('a.md', '## Notes\n\nChecked with Maieutic. Tin is soft.')).sentences.length,
    3,
  );
});
