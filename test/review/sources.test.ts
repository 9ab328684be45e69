import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { reportedIn } from '../../src/claims/attribution.js';
import { readDocument } from '../../src/documents/read.js';
import { termsOf } from '../../src/language/terms.js';
import { ruleOptions } from '../../src/review/findings/severity.js';
import { reviewToHtml } from '../../src/review/report/html.js';
import { reviewDocuments } from '../../src/review/review.js';
import { describeSummary, summarize } from '../../src/review/summary.js';
import { openEvidence } from '../../src/workspace/evidence/project-evidence.js';
import { pdfWith } from '../evidence/pdf.js';
import { projectWith } from '../evidence/project.js';
import { fakeEngine, fakeModels, never, usage } from '../fakes.js';
import { folderWith } from '../folder.js';

const FACT = 'The harbour bridge opened to traffic in 1932.';
const OTHER = 'The ferry carried sheep across the bay.';
const INVENTED = 'The harbour bridge was painted green by Dutch sailors.';

/** A sentence states what it has all the words of, and the language model knows nothing. */
const engine = fakeEngine(
  fakeModels(
    {
      write: async () => ({ text: '', ending: 'complete', usage }),
      judge: async () => ({ pTrue: 0.5, source: 'token-probabilities', usage }),
    },
    {
      relate: async (pairs) =>
        pairs.map(({ premise, hypothesis }) =>
          premise
            .split('.')
            .some((sentence) => termsOf(hypothesis).every((term) => termsOf(sentence).includes(term)))
            ? { entail: 0.998, neutral: 0.001, contradict: 0.001 }
            : { entail: 0.001, neutral: 0.998, contradict: 0.001 },
        ),
    },
  ),
);

/** Reviews the first file. */
async function review(t, files, { sources = [], links = undefined, ...options } = {}) {
  const root = folderWith(t, files);
  const evidence = openEvidence({ root, sources: sources.map((name) => join(root, name)), links });
  t.after(() => evidence.dispose());
  const path = join(root, Object.keys(files)[0]);
  const document = await readDocument(path, readFileSync(path, 'utf8'));
  const [file] = await reviewDocuments(
    [document],
    engine,
    { evidence, check: { method: 'direct' }, ...options },
    never,
  );
  assert.deepEqual([file.error, ...file.sentences.map(({ error }) => error)].filter(Boolean), []);
  return {
    ...file,
    messages: file.findings.map(({ rule, message }) => `${rule}: ${message}`),
    groundings: file.sentences.flatMap(({ reports }) => reports.map(({ grounding }) => grounding)),
  };
}

test('what the sources do not say is a warning, with its words and the nearest passage', async (t) => {
  const own =
    'There are several reasons. We think about bridges too rarely. Councils should spend more money on old iron structures.';
  const files = { 'draft.md': `${FACT} ${INVENTED}\n\n${own}`, 'notes.txt': FACT };
  const expected = [
    `unsupported: Not in your sources. No support for “painted green by Dutch sailors”. Nearest passage: “${FACT}”`,
  ];
  assert.deepEqual((await review(t, files, { sources: ['notes.txt'] })).messages, expected);
  assert.deepEqual(
    (await review(t, files, { sources: ['notes.txt'], rules: ['unsupported'] })).messages,
    expected,
  );
  assert.deepEqual((await review(t, files)).messages, []);
});

test('a word that stands far away in a long source is no support', async (t) => {
  const pages = Array.from({ length: 300 }, (_, at) => `Plot ${at} holds barley.`);
  pages.splice(10, 0, FACT, 'The harbour bridge is long.', 'The harbour bridge opened late.');
  const far = ['Green is calm.', 'Sailors sing.'].flatMap((text) => Array(40).fill(text));
  const files = {
    'draft.md': 'The harbour bridge opened to green sailors.',
    'a.pdf': pdfWith(...pages, ...far),
  };
  const { messages } = await review(t, files, { sources: ['a.pdf'] });
  assert.match(messages.join(), /No support for “green sailors”/);
});

test("a project's own manual is not held to its sources", async (t) => {
  const files = {
    'README.md': '# Tolls\n\nTolls prints a monthly invoice for every lorry.',
    'a.py': 'x = 1',
    'notes.txt': FACT,
  };
  assert.deepEqual((await review(t, files, { sources: ['notes.txt'] })).messages, []);
});

test('every format gives a sentence its citations', async () => {
  for (const [name, text, expected] of [
    [
      'a.md',
      'Tin melts.[^a] Lead sinks [see @li2020, p. 3; @wu; @fig-1]. [Zinc][z] burns ![x](x.png).\n\n[^a]: See <http://a.test/>.\n\n[z]: z.pdf',
      ['note http://a.test/', 'key li2020,key wu', 'link z.pdf', ''],
    ],
    [
      'a.tex',
      'Tin melts.\\footnote{\\url{http://a.test/}} \\citet{li} find that lead sinks~\\cite[p.~3]{wu, ng}. \\href{z.pdf}{Zinc} burns.',
      ['note http://a.test/', 'key li,key wu,key ng', 'link z.pdf'],
    ],
    [
      'a.rst',
      'Tin melts [1]_. Lead sinks :cite:p:`wu`. `Zinc`_ burns.\n\n.. [1] See http://a.test/\n.. _Zinc: z.pdf',
      ['note http://a.test/', 'key wu', 'link z.pdf', ''],
    ],
    [
      'a.adoc',
      'Tin melts.footnote:[See http://a.test/] Lead sinks cite:[wu(3)].',
      ['note http://a.test/', '', 'key wu'],
    ],
    [
      'a.html',
      '<p>Tin melts.<sup><a href="#fn1">1</a></sup> <a href="z.pdf">Zinc</a> burns.</p><ol><li id="fn1"><a href="http://a.test/">Li</a></li></ol>',
      ['note http://a.test/', 'link z.pdf', ''],
    ],
  ]) {
    const { sentences } = await readDocument(name, text);
    assert.deepEqual(
      sentences.map(({ citations = [] }) => citations.map(({ kind, target }) => `${kind} ${target}`).join()),
      expected,
      name,
    );
  }
});

test('a bare key is a citation only in a text that cites by key', async () => {
  const text = '@li2020 [p. 3] found that tin melts. Mail a@b.test about @types/node, as in @fig-1.';
  const read = async (text) =>
    (await readDocument('a.md', text)).sentences
      .slice(0, 2)
      .map(({ text, citations = [] }) => [
        text,
        ...citations.filter(({ kind }) => kind === 'key').map(({ target }) => target),
      ]);
  const other = ['Mail a@b.test about @types/node, as in @fig-1.'];
  for (const citing of [`---\nbibliography: r.bib\n---\n${text}`, `${text} Lead sinks [@wu].`])
    assert.deepEqual(await read(citing), [['The authors found that tin melts.', 'li2020'], other]);
  assert.deepEqual(await read(`${text} Thanks, [@wu].\n\n[@wu]: http://a.test/`), [
    ['@li2020 [p. 3] found that tin melts.'],
    other,
  ]);
});

test('a folder of writing has no code that could lack a name, whatever its project file says', async (t) => {
  const files = { 'a.md': 'They call `evalCpp()` first.', '.maieutic.json': '{ "version": 1 }' };
  assert.deepEqual((await review(t, files, { exactOnly: true })).messages, []);
});

test('a passage of a book is read under its chapter', async (t) => {
  const root = folderWith(t, { 'b.md': '# Lives\n\n## Ida Lund\n\n### Youth\n\nShe kept bees.' });
  const evidence = openEvidence({ root: null, sources: [root] });
  t.after(() => evidence.dispose());
  const [{ passages }] = await evidence.search('Ida Lund kept bees.', undefined, never);
  assert.deepEqual(passages[0].headings, ['Lives', 'Ida Lund', 'Youth']);
});

const LIBRARY = {
  'refs.bib': `@article{bridge, title={Bridges}, file={Full Text PDF:files/1/a.pdf:application/pdf}}
    @book{ferry, title={Ferries}, file={:b.pdf:PDF}}
    @book{hidden, title={Hidden}, file={:private/c.pdf:PDF}}`,
  'files/1/a.pdf': pdfWith(FACT),
  'b.pdf': pdfWith(OTHER),
  'private/c.pdf': pdfWith(FACT),
  '.gitignore': 'private/',
};

test('a sentence is read against the work that it cites, and no other', async (t) => {
  const cite = (key) => FACT.replace(/\.$/, `~\\cite{${key}}.`);
  const text = [
    cite('bridge'),
    cite('ferry'),
    cite('nosuch'),
    cite('hidden'),
    '\\citet{ferry} report that the ferry carried sheep.',
  ];
  const { messages, groundings, notices } = await review(t, { 'a.tex': text.join('\n\n'), ...LIBRARY });
  assert.deepEqual([groundings[0], groundings[1], groundings[4]], ['stated', 'not-stated', 'stated']);
  assert.deepEqual(
    messages.map((message) => message.split('.')[0]),
    ['unsupported: Not in ferry', 'bad-citation: The bibliography has no entry “nosuch”'],
  );
  assert.match(notices.join(), /not read in full: hidden\. No copy/);
});

test('quoted words must be in the cited work, which CSL JSON may list', async (t) => {
  const { messages } = await review(
    t,
    {
      'a.md':
        '---\nbibliography: r.json\n---\nIt "opened to … in 1932" [@li]. It "opened to great acclaim" [@li].',
      'r.json': '[{"id": "li", "title": "Bridges"}]',
      'li.pdf': pdfWith(FACT),
    },
    { exactOnly: true },
  );
  assert.deepEqual(messages, ['bad-citation: The words “opened to great acclaim” are not in li.']);
});

test('a key is not called missing where the bibliography is, nor a contributor taken for one', async (t) => {
  const lost = await review(t, {
    'a.tex': 'Tin melts in a flame~\\cite{li}.\n\\bibliography{gone}',
    ...LIBRARY,
  });
  assert.deepEqual(lost.messages, []);
  assert.match(lost.notices.join(), /bibliography was not found/);
  const thanks = await review(t, { 'NEWS.md': 'The toll was fixed [@ada].', ...LIBRARY });
  assert.deepEqual([thanks.messages, thanks.notices], [[], []]);
});

test('only what is reported, and not denied, is taken out of its frame', () => {
  assert.equal(reportedIn('Smith et al. [3] report that 59% of owls hunt.'), '59% of owls hunt.');
  assert.equal(reportedIn('Li and Wu have also shown that tin melts.'), 'Tin melts.');
  for (const text of [
    'Li did not find that tin melts.',
    'No study shows that tin melts.',
    'Li never said that tin melts.',
    'The claim that tin melts is old.',
  ])
    assert.equal(reportedIn(text), null, text);
});

test('pages are fetched only with leave, and one that cannot be read is no warning', async (t) => {
  const asked = [];
  const article = `<title>Bridge</title><article><p>${FACT}</p>${`<p>${OTHER}</p>`.repeat(30)}</article>`;
  const pages = {
    '/story': [200, article],
    '/login': [200, '<p>Please sign in.</p>'],
    '/paid': [403, ''],
    '/gone': [404, ''],
  };
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.writeHead(pages[url][0], { 'content-type': 'text/html' }).end(pages[url][1]);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  const names = Object.keys(pages);
  const files = {
    'a.md': [
      `${FACT}[^0]`,
      ...names.map((_, at) => `${INVENTED}[^${at}]`),
      ...names.map((name, at) => `[^${at}]: <http://${host}${name}>`),
    ].join('\n\n'),
  };
  assert.match((await review(t, files)).notices.join(), /links are not followed/);
  assert.match((await review(t, files, { links: { allowedHosts: [] } })).notices.join(), /private address/);
  await review(t, files, { links: { allowedHosts: [host] }, exactOnly: true });
  assert.deepEqual(asked, []);

  const { findings, groundings, notices } = await review(t, files, { links: { allowedHosts: [host] } });
  assert.deepEqual(asked.sort(), names.toSorted());
  assert.equal(groundings[0], 'stated');
  assert.deepEqual(
    findings.map(({ rule, range }) => [rule, range.start.line]),
    [
      ['unsupported', 2],
      ['bad-citation', 8],
    ],
  );
  assert.equal(findings[0].related[0].page.url, `http://${host}/story`);
  assert.match(notices.join(), /login page.*HTTP 403/);
});

test('DOIs and arXiv ids give abstracts, and show wrong titles and retractions', async (t) => {
  const work = (fields) => JSON.stringify({ message: { title: ['Harbour bridges'], ...fields } });
  const replies = {
    'api.crossref.org/works/10.1/good': work({ abstract: `<jats:p>${FACT}</jats:p>` }),
    'api.crossref.org/works/10.1/other': work({ title: ['Owl diets'] }),
    'api.crossref.org/works/10.1/pulled': work({ 'updated-by': [{ type: 'retraction' }] }),
    'doi.org/api/handles/10.1/data': '{"responseCode": 1}',
    'export.arxiv.org/api/query?id_list=2001.00001': `<feed><title>Query</title><entry><title>Harbour bridges</title><summary>${FACT}</summary></entry></feed>`,
    'export.arxiv.org/api/query?id_list=2001.99999': '<feed><title>Query</title></feed>',
  };
  const get = async (url) => {
    const body = replies[url.slice(8)];
    return {
      url,
      status: body ? 200 : 404,
      headers: new Headers(),
      bytes: Buffer.from(body ?? '{"responseCode": 100}'),
    };
  };
  const dois = ['good', 'other', 'pulled', 'data', 'none'];
  const { messages, groundings } = await review(
    t,
    {
      'a.md': [
        `${FACT} [@good]`,
        `${FACT} [@a00001]`,
        ...[...dois, 'a99999'].map((key) => `${INVENTED} [@${key}]`),
      ].join('\n\n'),
      'r.bib': [
        ...dois.map((key) => `@article{${key}, title={Harbour Bridges: a History}, doi={10.1/${key}}}`),
        ...['00001', '99999'].map((id) => `@misc{a${id}, eprint={2001.${id}}, archivePrefix={arXiv}}`),
      ].join('\n'),
    },
    { links: { allowedHosts: [], fetcher: { get } } },
  );
  assert.deepEqual(groundings.slice(0, 2), ['stated', 'stated']);
  assert.deepEqual(messages, [
    "bad-citation: The entry's DOI or arXiv id belongs to “Owl diets”, not to “Harbour Bridges: a History”.",
    'bad-citation: “Harbour bridges” has been retracted.',
    'bad-citation: The DOI 10.1/none does not exist.',
    'bad-citation: arXiv has no paper 2001.99999.',
  ]);
});

test('a dead link leaves the standing of its sentence alone, and is still in the report', async (t) => {
  const text = 'The [harbour bridge](gone.md) opened to traffic in 1932.\n\n[Contents](#contents)\n';
  const file = await review(t, { 'draft.md': text, 'notes.txt': FACT }, { sources: ['notes.txt'] });
  assert.match(describeSummary(summarize([file])), /^2 findings\. 1 of 1 claim confirmed\. Sentences/);
  const page = reviewToHtml([
    { name: 'draft.md', document: await readDocument(file.path, text), review: file },
  ]);
  assert.match(page, /no file \S+gone\.md[^]*no heading for the link/);
});

test('a misquotation gets one warning, which the rules may choose', async (t) => {
  const files = {
    'a.md': '---\nbibliography: r.json\n---\nThe harbour bridge was "painted green by Dutch sailors" [@li].',
    'r.json': '[{"id": "li", "title": "Bridges"}]',
    'li.pdf': pdfWith(FACT),
  };
  const found = async (options) => (await review(t, files, options)).findings;
  const rules = async (options) => (await found(options)).map(({ rule }) => rule).sort();
  const findings = await found({});
  assert.deepEqual(
    findings.map(({ rule }) => rule),
    ['bad-citation'],
  );
  assert.deepEqual(await rules({ dismissed: new Set([findings[0].key]) }), []);
  assert.deepEqual(await rules(ruleOptions({ 'bad-citation': 'off' })), ['unsupported']);
  assert.deepEqual(await rules(ruleOptions({ unsupported: 'error' })), ['bad-citation', 'unsupported']);
});

test('an unreadable office document is a notice only where it is cited or among the sources', async (t) => {
  const files = { 'draft.md': FACT, 'old/plan.docx': 'PK' };
  const noticesWith = async (sources) => {
    const { evidence } = projectWith(t, files, sources);
    await evidence.search(FACT, undefined, never);
    return evidence.notices(never);
  };
  assert.deepEqual(await noticesWith([]), []);
  assert.match(`${await noticesWith(['old'])}`, /plan\.docx/);
  const citing = { ...files, 'draft.md': 'The harbour bridge [opened in 1932](old/plan.docx).' };
  assert.match(`${(await review(t, citing)).notices}`, /not read in full: old\/plan\.docx/);
});
