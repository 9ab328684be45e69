import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readDocument } from '../../src/documents/read.js';
import { sentencesOf } from './reading.js';

test('what an ignore comment covers is in no outline and heads no column', async () => {
  const ignore = '<!-- maieutic-ignore -->';
  const samples = [
    ['a.md', `# Hidden ${ignore}\n\nShown.`],
    ['a.md', `# Open. Hidden. ${ignore}\n\nShown.`],
    ['a.md', `- Hidden. ${ignore}\n  - Shown.`],
    ['a.md', `| A | Hidden ${ignore} |\n|-|-|\n| Hidden ${ignore} | Shown. |`],
    ['a.html', '<!-- maieutic-disable --><h1>Hidden</h1><!-- maieutic-enable --><p>Shown.</p>'],
    ['a.rst', '.. maieutic-disable\n\n.. function:: Hidden()\n\n   .. maieutic-enable\n\n   Shown.'],
  ];
  for (const [path, text] of samples) {
    const shown = (await readDocument(path, text)).sentences.filter(({ ignored }) => !ignored);
    assert.equal(shown.at(-1)?.text, 'Shown.', text);
    assert.doesNotMatch(JSON.stringify(shown), /Hidden/, text);
  }
});

test('only a comment turns a file off, and a mention does not', async () => {
  const isOff = async (path, text) =>
    (await readDocument(path, `${text}\n\n${/\.(js|py)$/.test(path) ? '' : 'Tin is soft.'}`)).sentences.every(
      ({ ignored }) => ignored,
    );
  for (const [path, text] of [
    ['a.md', '* maieutic-ignore-file turns a file off'],
    ['a.md', '* maieutic-disable'],
    ['a.md', '# maieutic-ignore-file'],
    ['a.md', 'See [maieutic-ignore-file](#a) -- maieutic-ignore-file does it.'],
    ['a.txt', '- [maieutic-ignore-file]'],
    ['a.txt', 'Write [maieutic-ignore-file] at the top.'],
    ['a.rst', '* maieutic-ignore-file'],
    ['a.tex', '5\\% maieutic-ignore-file'],
    ['a.js', 'const a = "// maieutic-ignore-file"; // Tin is soft.'],
  ])
    assert.equal(await isOff(path, text), false, text);
  for (const [path, text] of [
    ['a.md', '<!-- maieutic-ignore-file: a draft -->'],
    ['a.mdx', '{/* maieutic-ignore-file */}'],
    ['a.txt', '[maieutic-ignore-file]'],
    ['a.rst', '.. maieutic-ignore-file'],
    ['a.adoc', '// maieutic-ignore-file'],
    ['a.tex', '% maieutic-ignore-file'],
    ['a.py', '# [maieutic-ignore-file]\nx = 1\n# Tin is soft.'],
    ['a.js', '// maieutic-ignore-file\nlet a;\n// Tin is soft.'],
  ])
    assert.equal(await isOff(path, text), true, text);
});

test('prose between two rules is read, and front matter is not', async () => {
  for (const path of ['a.md', 'a.mdx', 'a.html']) {
    for (const prose of [
      '\n# Metals\n\nTin is soft.\n',
      '# Metals\nTin is soft.',
      '\nNote: Tin is soft.\n',
      'Note: it bends.\n\nTin is soft.',
      'The first thing to know: Tin is soft.',
    ])
      assert.match((await sentencesOf(path, `---\n${prose}\n---\n\nEnd.`)).join(), /Tin is soft/, prose);
    for (const matter of [
      'title: Tin is soft.',
      '# A comment\nTitle: A\ntags:\n- b\n\ntext: |\n  C d.',
      '\nid: a',
    ])
      assert.deepEqual(await sentencesOf(path, `---\n${matter}\n---\n\nEnd.`), ['End.'], matter);
  }
});

test('an element that is never closed, and so hides prose, is named', async () => {
  for (const opener of ['<script>', '<style>', '<pre>', '<div>\n<script>', '<?php']) {
    const { notices } = await readDocument('a.md', `One.\n\n${opener}\nTin is soft.\n\nLead is heavy.`);
    assert.match(notices.join(), /Line [34]: .* is never closed/, opener);
  }
  for (const closed of ['<script>\na\n\nb\n</script>', '<div>\n<pre>\na\n\nb\n</pre>\n</div>'])
    assert.deepEqual((await readDocument('a.md', `${closed}\n\nOne.`)).notices, []);
});
