// The built CLI and the real verifier, against a real MediaWiki and a ZIM file from zimwriterfs.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { MediaWiki } from '../../src/workspace/lookup/mediawiki.js';
import { CLI } from '../cli/terminal.js';
import { never } from '../fakes.js';
import { serveWiki, writeZim } from './encyclopedia.js';

const FLIGHT = 'Yuri Gagarin became the first person to fly in space in 1961.';
const WRONG = FLIGHT.replace('1961', '1957');
const folder = mkdtempSync(join(tmpdir(), 'maieutic-lookup-'));
let wiki: Awaited<ReturnType<typeof serveWiki>>;

before(async () => {
  wiki = await serveWiki(folder, {
    'Yuri Gagarin': `Yuri Gagarin was a Soviet pilot.\n== Space flight ==\n${FLIGHT}`,
    'Eiffel Tower':
      '{| class="infobox"\n! Location\n| Paris, France\n|-\n! Completed\n| 1889\n|}\nIt is made of iron.',
    'Iron Lady': '#REDIRECT [[Eiffel Tower]]',
  });
});
after(() => {
  wiki?.close();
  rmSync(folder, { recursive: true });
});

/** The language model named here does not exist, so each verdict is the evidence's alone. */
function maieutic(...args: string[]) {
  const options = ['--format', 'json', '--no-cache', '--model', join(folder, 'absent.gguf')];
  const { stdout, stderr, status } = spawnSync(process.execPath, [CLI, ...args, ...options], {
    encoding: 'utf8',
  });
  assert.equal(status, 1, stdout + stderr);
  return JSON.parse(stdout);
}

test('a post is reviewed through MediaWiki, and each link opens the revision that was quoted', async () => {
  const post = join(folder, 'post.md');
  writeFileSync(post, `${WRONG}\n\nThe Eiffel Tower was completed in 1925.\n`);
  const [flight, tower] = maieutic('review', post, '--lookup', wiki.api).files[0].findings;
  assert.equal(flight.fix.text, '1961');
  assert.equal(tower.related[0].quote, 'Completed: 1889');
  const { title, credit, url } = flight.related[0].page;
  assert.match(title, /^Yuri Gagarin § Space flight, revision \d+$/);
  assert.equal(credit, 'Testpedia, CC BY-SA 4.0');
  assert.match(url, /oldid=\d+#Space_flight:~:text=Yuri%20Gagarin/);
  const page = await (await fetch(url)).text();
  assert.ok(page.includes('id="Space_flight"') && page.includes(FLIGHT));
});

test('MediaWiki’s redirects are followed', async () => {
  const titles = ['Iron Lady', 'yuri Gagarin', 'Atlantis', 'Special:Version'];
  const found = await new MediaWiki(new URL(wiki.api), undefined, undefined).resolve(titles, never);
  assert.deepEqual(found, ['Eiffel Tower', 'Yuri Gagarin', undefined, undefined]);
});

test('a claim is refuted from a ZIM file', async () => {
  const zim = await writeZim(folder, { 'Yuri Gagarin': `<p>${FLIGHT}</p>` });
  const { verdict, nodes } = maieutic('check', WRONG, '--source', zim);
  assert.equal(verdict, 'refuted');
  const { text, source } = nodes.find(({ kind }) => kind === 'evidence');
  assert.deepEqual([text, source.path, source.page.title], [FLIGHT, zim, 'Yuri Gagarin']);
});
