import { test } from 'node:test';
import { assertFindings } from './findings.js';

const GUIDE = '# Bézier & `<curves>`\n\nUse\n---\n\n## Use\n\n```\n# Not one\n```\n\n<a id="own"></a>\n';

test("anchors are exact, by GitHub's rule where there is no site", async (t) => {
  await assertFindings(t, { 'guide.md': GUIDE, 'a.js': '' }, [
    ['[a](guide.md#bézier--curves) [b](guide.md#use-1) [c](/guide.md#own) [d](a.js#L3) [e](/a/route)'],
    ['[a](guide.md#use-2) [b](guide.md#not-one) [c](/gone.md)', '#use-2', '#not-one', '/gone.md'],
    ['# Installation\n\n[a](#install)', '#install'],
    ['Ann [💵](#financial-ann "Financial") [↑](#gone)', '#gone'],
    ['## run([a])\n\n- [run([a])](#runa)\n- [go([a], [b])](#goa-b)\n- `[x[y]](#z)`', '#goa-b'],
    ['See [run([a[, b]])](gone.md), [![logo]](lost.md) and [a] or [b](guide.md).', 'gone.md', 'lost.md'],
    ['# Node.js\n\n[a](#node.js)', '#node.js>#nodejs'],
    ['See [this][a].\n\n[a]: #gone\n[unused]: #gone-too', '#gone'],
    ['See [this][b], `[not][c]` and m[i][j].\n\n[a]: guide.md', '[this][b]'],
  ]);
});

test('a site generator has its own rule, and its own included files', async (t) => {
  const docs = { 'docs/guide.md': GUIDE, 'part.md': '## Safety' };
  await assertFindings(
    t,
    { ...docs, 'mkdocs.yml': 'site_name: K' },
    [
      ['[a](guide.md#bezier-curves) [b](../guide/#use_1)'],
      ['[a](guide.md#use-1)', '#use-1>#use_1'],
      ['[a](#safety) [b](#danger)\n\n--8<-- "part.md"', '#danger'],
      ['[a](#kiln.Oven)\n\n::: kiln.Oven'],
    ],
    'docs/other.md',
  );
  await assertFindings(
    t,
    { 'book.toml': '', 'src/guide.md': GUIDE, 'src/part.md': '## Safety' },
    [['[a](guide.html#use) [b](#safety) [c](gone.html)\n\n{{#include part.md}}', 'gone.html']],
    'src/a.md',
  );
  await assertFindings(
    t,
    { ...docs, 'docusaurus.config.js': '' },
    [['## Long title {#short}\n\n[a](#short) [b](./guide#usage)', '#usage']],
    'docs/a.md',
  );
  await assertFindings(t, { ...docs, '_config.yml': '' }, [['[a](guide.md#bezier-curves)']], 'docs/a.md');
});

test("Sphinx's pages, labels and anchors", async (t) => {
  await assertFindings(
    t,
    { 'docs/conf.py': '', 'docs/guide.rst': '.. _firing_times:\n\n2. Slow cooling\n===============\n' },
    [
      [
        'See `a <guide.html#slow-cooling>`_, `b <guide.html#firing-times>`_, :doc:`/guide` and :ref:`firing_times`.',
      ],
      ['See `a <guide.html#cooling>`_.', '#cooling'],
      ['See :ref:`this <firing-times>` and :doc:`gone`.', 'firing-times>firing_times', 'gone?'],
    ],
    'docs/a.rst',
  );
});

test('LaTeX adds the ending, and looks in other folders', async (t) => {
  await assertFindings(
    t,
    { 'ch1.tex': '', 'figs/plot.png': '' },
    [['\\input{ch1} \\includegraphics{plot} \\includegraphics{figs/plot} \\input{ch2}', 'ch2']],
    'main.tex',
  );
});
