import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readMarkup } from '../../src/evidence/encyclopedia/markup.js';

const linesOf = (html) => readMarkup(html).sections.flatMap(({ lines }) => lines.map(({ text }) => text));

test('prose loses its footnotes, notes and navigation, and keeps its powers', () => {
  const html = `<div class="hatnote">For the moon, see Io.</div><style>p{}</style>
    <p>It weighs 10<sup>24</sup>&nbsp;kg.<sup class="reference">[1]</sup> It is <a>round</a>.<span style="display: none">x</span></p>
    <ul><li>One ring</li><li>Two moons</li></ul><table class="navbox"><tr><td>Planets</td></tr></table>
    <ol class="references"><li>A book.</li></ol>`;
  assert.deepEqual(linesOf(html), ['It weighs 10^24 kg.', 'It is round.', 'One ring', 'Two moons']);
});

test('headings keep their anchors, in the old markup and the new', () => {
  const html = `<h2><span class="mw-headline" id="Early_life">Early life</span><span class="mw-editsection">[edit]</span></h2>
    <div class="mw-heading"><h3 id="Work">Work</h3></div>`;
  assert.deepEqual(
    readMarkup(html)
      .sections.slice(1)
      .map(({ heading, anchor }) => [heading, anchor]),
    [
      ['Early life', 'Early_life'],
      ['Work', 'Work'],
    ],
  );
});

test('an infobox gives each label with its value, under its group', () => {
  const html = `<table class="infobox"><tbody><tr><th>Launch</th><td>16 July<br>Florida</td></tr>
    <tr><th colspan="2">Crew</th></tr><tr><th>Members</th><td><ul><li>Ann</li><li>Bo</li></ul></td></tr></tbody></table>`;
  assert.deepEqual(linesOf(html), ['Launch: 16 July, Florida', 'Crew: Members: Ann, Bo']);
});

test('a row names its columns, through cells that span rows and columns', () => {
  const html = `<table><caption>Cups</caption><tr><th rowspan="2">Year</th><th colspan="2">Final</th></tr>
    <tr><th>Winner</th><th>Score</th></tr><tr><td rowspan="2">1990</td><td>Ayr</td><td>2</td></tr><tr><td>Bath</td><td>3</td></tr></table>`;
  assert.deepEqual(linesOf(html), [
    'Cups: Year: 1990; Final Winner: Ayr; Final Score: 2',
    'Cups: Year: 1990; Final Winner: Bath; Final Score: 3',
  ]);
});

test('a disambiguation page gives meanings, and no passages', () => {
  const html = `<ul><li><a title="Io (moon)">Io</a>, of Jupiter</li><li><a class="new" title="Io (band)">Io</a></li></ul>`;
  assert.deepEqual(readMarkup(html, true), {
    sections: [],
    meanings: [{ title: 'Io (moon)', text: 'Io, of Jupiter' }],
  });
});
