import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ignoreEdit } from '../../src/documents/ignore-edit.js';
import { SIZE_LIMIT } from '../../src/documents/limits.js';
import { Positions } from '../../src/core/positions.js';
import { readDocument, readSelection, sentenceAt } from '../../src/documents/read.js';
import { MaieuticError } from '../../src/core/errors.js';
import { SAMPLES, sentencesOf } from './reading.js';

const SPANS: [path: string, source: string, spans: string[]][] = [
  [
    'a.md',
    '\uFEFF🦉 Owls hunt.\r\n\r\n> Tin\r\n> melts &amp; `flows`',
    ['🦉 Owls hunt.', 'Tin\r\n> melts &amp; `flows`'],
  ],
  ['a.md', '`Tin melts.`\r\r1.\tTin melts.', ['`Tin melts.`', 'Tin melts.']],
  ['a.mdx', '<Note>Tin melts.</Note>\n\n{/* a */}Lead sinks.', ['Tin melts.', 'Lead sinks.']],
  ['a.tex', 'Tin\\footnote{So soft.} melts.\\cite{a}', ['Tin\\footnote{So soft.} melts.', 'So soft.']],
  ['a.rst', '.. tip:: Tin\n\tmelts.', ['Tin\n\tmelts.']],
  ['a.html', '<p>&Eacute;tain <i>fond</i>.</p>', ['&Eacute;tain <i>fond</i>.']],
  ['a.ts', 'let é = "🦉"; /**\r\n * Tin\r\n * melts. */', ['Tin\r\n * melts.']],
  [
    'a.ipynb',
    '{"cells":[{"cell_type":"markdown","source":["\\"Tin\\n","melts.\\" Go."]}]}',
    ['\\"Tin\\n","melts.\\"', 'Go.'],
  ],
];
for (const [path, source, expected] of SPANS) {
  test(`spans lie on the source: ${JSON.stringify(source)}`, async () => {
    const { sentences } = await readDocument(path, source);
    assert.deepEqual(
      sentences.map(({ span }) => source.slice(span.start, span.end)),
      expected,
    );
  });
}

const FAULTS: [path: string, source: string, notice: RegExp][] = [
  ['a.mdx', 'A {b\n\nTin melts.', /^Line 1: .*"\{" is never closed/],
  ['a.mdx', '\n<A>\n\nTin melts.', /^Line 2: .*<A> is never closed/],
  ['a.mdx', '<!-- a -->\n\nTin melts.', /MDX has no/],
  ['a.md', '$$\na\n\nTin melts.', /never closed/],
  ['a.md', 'Tin melts.\n\n```\nA b.', /^Line 3: .*fence is never closed/],
  ['a.md', 'Tin melts.\n\n<!-- A b.', /comment is never closed/],
  ['a.tex', '\\footnote{A b.\n\nTin melts.', /"\{" is never closed/],
  ['a.tex', 'A $b.\n\nTin melts.', /formula is never closed/],
  ['a.tex', '\\begin{equation}a\n\nTin melts.', /\\end\{equation\} is missing/],
  ['a.html', '<p><code>a</p><p>Tin melts.', /<code> is never closed/],
  ['a.html', '<p>Tin melts.<script>a<p>B c.', /<script> is never closed/],
  ['a.rst', '.. note: A b.\n\nTin melts.', /one colon/],
  ['a.adoc', 'Tin melts.\n\n----\nA b.', /never closed/],
  ['a.py', 'def (:\n# Tin melts.', /could not be parsed/],
  ['a.ipynb', '{"cells":[{"cell_type":"markdown","source":"Tin melts."},', /not valid JSON/],
  ['a.unknown', 'Tin melts.', /read as plain text/],
];
for (const [path, source, notice] of FAULTS) {
  test(`a fault gives a notice, and the rest is read: ${JSON.stringify(source)}`, async () => {
    const { sentences, notices } = await readDocument(path, source);
    assert.match(notices.join('\n'), notice);
    assert.ok(sentences.some(({ text }) => text === 'Tin melts.'));
  });
}

for (const [path, source] of [
  ['a.md', '```sh\nNo.\n\n# No way.\nmake\n\nTin melts.\n\nLead sinks.'],
  ['a.md', '```js\r\nno();\r\n\r\nTin melts.\r\n\r\n```js\r\nNo way.\r\n```\r\n\r\nLead sinks.'],
  ['a.md', '> ~~~\n> Map no = way;\n>\n> Tin melts.\n\nLead sinks.'],
  ['a.mdx', '```js\nno({\n\nTin melts.\n\n{/* No. */}\n\nLead sinks.'],
] as const) {
  test(`prose after a fence that is never closed is read, and its code is not: ${JSON.stringify(source)}`, async () => {
    const { sentences, notices } = await readDocument(path, source);
    assert.deepEqual(
      sentences.map(({ span }) => source.slice(span.start, span.end)),
      ['Tin melts.', 'Lead sinks.'],
    );
    assert.match(notices.join('\n'), /^Line 1: This code fence is never closed.*$/);
  });
}

test('refuses binary, oversized and absurdly nested text', async () => {
  await assert.rejects(readDocument('a.md', 'a\0b'), { code: 'not-text' });
  await assert.rejects(readDocument('a.md', 'a'.repeat(SIZE_LIMIT + 1)), { code: 'too-large' });
  await assert.rejects(readDocument('a.ipynb', '{"worksheets": []}'), { code: 'not-a-notebook' });
  const openers = { md: '> ', mdx: '<A>', tex: '{', html: '<div>', rst: '- ', ipynb: '[' };
  for (const [ending, opener] of Object.entries(openers)) {
    await assert.rejects(
      readDocument(`a.${ending}`, `${opener.repeat(5000)}a`),
      { code: 'too-nested' },
      ending,
    );
  }
});

for (const name of ['md', 'tex', 'rst', 'adoc', 'html'].map((ending) => `sample.${ending}`)) {
  test(`${name}: a cell knows its heading, row and column`, async () => {
    const { sentences } = await readDocument(name, SAMPLES.get(name)!);
    const { role, outline, column } = sentences.find(({ text }) => text.startsWith('It runs'))!;
    assert.deepEqual(
      { role, outline, column },
      { role: 'cell', outline: ['Rivers of Europe', 'Volga'], column: 'Length' },
    );
  });
}

test('an item stands under the items around it; formulas make a sentence symbolic; code and links are mentions', async () => {
  const text = SAMPLES.get('sample.md')!;
  const document = await readDocument('a.md', text);
  assert.deepEqual(sentenceAt(document, text.indexOf('delta'))?.outline, [
    'Rivers of Europe',
    'The Rhine rises in Switzerland.',
  ]);
  assert.deepEqual(
    document.sentences.filter(({ symbolic }) => symbolic).map(({ text }) => text),
    ['Flow is Q = Av for any river.'],
  );
  assert.deepEqual(
    document.mentions.map(({ kind, text }) => `${kind} ${text}`),
    ['link seas.md', 'code delta.map', "code-block const flow = 'Not prose.';"],
  );
});

test('the description of a Sphinx object stands under its name', async () => {
  const { sentences } = await readDocument('a.rst', '.. py:data:: LIMIT\n\n   It is 5.');
  assert.deepEqual(sentences[0]?.outline, ['LIMIT']);
});

test('a notebook gives its Markdown and comments, and no output', async () => {
  assert.deepEqual(await sentencesOf('a.ipynb', SAMPLES.get('sample.ipynb')!), [
    'Rivers of Europe',
    'The "Danube" crosses ten countries.',
    'Müller agrees.',
    'The result is in kilometres.',
  ]);
  assert.equal(
    (await readDocument('a.ipynb', '**Tin** melts.', 'markdown')).sentences[0]?.text,
    'Tin melts.',
  );
});

test('the cursor finds the innermost sentence, and a selection its prose', async () => {
  const text = 'Tin\\footnote{So soft.} \\emph{melts} fast. % Lead sinks.';
  const document = await readDocument('a.tex', text);
  assert.equal(sentenceAt(document, text.indexOf('soft'))?.text, 'So soft.');
  assert.equal(sentenceAt(document, text.indexOf('fast'))?.text, 'Tin melts fast.');
  assert.equal(sentenceAt(document, text.indexOf('Lead')), undefined);
  assert.equal(
    await readSelection('a.tex', text, { start: text.indexOf('\\emph'), end: text.length }),
    'melts fast.',
  );
  assert.equal(
    await readSelection('a.tex', text, { start: text.indexOf('Lead'), end: text.length }),
    'Lead sinks.',
  );
});

test('ignore comments cover a sentence, a block, a region or the file, unless they are quoted', async () => {
  const kept = async (text: string): Promise<string> =>
    (await readDocument('a.md', text)).sentences
      .flatMap((sentence) => (sentence.ignored ? [] : sentence.text))
      .join(' ');
  assert.equal(await kept('One. Two. <!-- maieutic-ignore --> Three.'), 'One. Three.');
  assert.equal(await kept('One.\n\n<!-- maieutic-ignore -->\nTwo. Three.\n\nFour.'), 'One. Four.');
  assert.equal(
    await kept('<!-- maieutic-disable -->\nOne.\n\nTwo.\n<!-- maieutic-enable -->\nThree.'),
    'Three.',
  );
  assert.equal(await kept('One.\n\n<!-- maieutic-ignore-file -->'), '');
  assert.equal(await kept('```\n<!-- maieutic-ignore-file -->\n```\nOne.'), 'One.');
});

for (const [name, text] of SAMPLES) {
  test(`${name}: the ignore edit covers its sentence and changes no prose`, async () => {
    const before = await readDocument(name, text);
    assert.deepEqual(before.notices, []);
    for (const [index, sentence] of before.sentences.entries()) {
      const edit = sentence.role === 'heading' ? undefined : ignoreEdit(before, sentence);
      if (!edit) continue;
      const after = await readDocument(
        name,
        text.slice(0, edit.offset) + edit.text + text.slice(edit.offset),
      );
      assert.deepEqual(
        after.sentences.map(({ text }) => text),
        before.sentences.map(({ text }) => text),
      );
      assert.ok(after.sentences[index]!.ignored, sentence.text);
      const covered = after.sentences.filter(({ ignored }) => ignored);
      assert.ok(
        /rst|adoc/.test(name) ||
          covered.every(({ span }) => span.start >= sentence.span.start && span.start < sentence.span.end),
      );
    }
  });

  test(`${name}: line ends and a byte order mark change neither text nor lines`, async () => {
    const listing = async (source: string): Promise<unknown> => {
      const positions = new Positions(source);
      const { sentences } = await readDocument(name, source);
      return sentences.map(({ text, span }) => [text, positions.positionAt(span.end).line]);
    };
    for (const end of ['\r\n', '\r'])
      assert.deepEqual(await listing(`\uFEFF${text.replaceAll('\n', end)}`), await listing(text));
  });

  test(`${name}: however it is damaged, spans are in order and hold their words`, async () => {
    const junk = fc.constantFrom('', '\n', '\n\n', '\r\n', '\t', '🦉', '. ', ...'{}[]<>`*_$\\|"&%#:+-');
    const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(8), junk), { maxLength: 8 });
    const property = fc.asyncProperty(edits, async (changes) => {
      const source = changes.reduce(
        (was, [at, length, insert]) => was.slice(0, at) + insert + was.slice(at + length),
        text,
      );
      const document = await readDocument(name, source).catch((error: unknown) =>
        assert.ok(error instanceof MaieuticError, String(error)),
      );
      let last = 0;
      for (const { text: prose, span } of document?.sentences ?? []) {
        assert.ok(last <= span.start && span.start < span.end && span.end <= source.length);
        assert.match(prose, /^\S(.*\S)?$/);
        if (prose.includes('crosses'))
          assert.match(source.slice(span.start, span.end), /c.*r.*o.*s.*s.*e.*s/s);
        last = span.start;
      }
      for (const { span } of document?.mentions ?? [])
        assert.ok(span.start <= span.end && span.end <= source.length);
    });
    await fc.assert(property, { seed: 7, numRuns: 100 });
  });
}

test('positions agree with counting lines, and lead back to their offsets', () => {
  const texts = fc.array(fc.constantFrom('a', '🦉', '\n', '\r\n', '\r', '\u2028'));
  const property = fc.property(texts, texts, (head, tail) => {
    const before = head.join('');
    const positions = new Positions(`${before}b${tail.join('')}`);
    const lines = before.split(/\r\n|\r|\n/);
    const position = { line: lines.length - 1, character: lines.at(-1)!.length };
    assert.deepEqual(positions.positionAt(before.length), position);
    assert.equal(positions.offsetAt(position), before.length);
  });
  fc.assert(property, { seed: 7 });
});
