import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lookupQuery } from '../../src/evidence/encyclopedia/query.js';
import { Fetcher } from '../../src/system/web/fetcher.js';
import { openLookup } from '../../src/workspace/lookup/lookup.js';
import { Searxng } from '../../src/workspace/lookup/searxng.js';
import { Pipeline } from '../../src/workspace/pipeline.js';
import { fakeEngine, never } from '../fakes.js';
import { serve } from './stand-in.js';

const CLAIM = 'Whales are fish that live in all the oceans.';
const FACT = 'Whales are mammals that live in all the oceans.';
const PAGES = { '/first': FACT, '/copy': FACT, '/own': CLAIM };

async function web(t, paths) {
  const site = await serve(t, (_, path) =>
    PAGES[path]
      ? `<html><head><title>Sea life</title></head><body><p>${PAGES[path]}</p></body></html>`
      : new Response('', { status: 404 }),
  );
  const results = paths.map((path) => ({ url: `http://${site.host}${path}`, content: 'A snippet.' }));
  const engine = await serve(t, (_, path) => (path === '/search' ? { results } : ''));
  const fetcher = new Fetcher({ allowedHosts: [site.host], gapMilliseconds: () => 0 });
  return { site, engine, lookup: new Searxng(new URL(`http://${engine.host}`), undefined, fetcher) };
}

test('keywords find pages, of which copies and the checked text itself are left out', async (t) => {
  const { site, engine, lookup } = await web(t, ['/gone', '/own', '/first', '/copy']);
  const [{ kind, passages }] = await lookup.search(lookupQuery(CLAIM), never);
  assert.match(engine.requests[0].query.q, /^whales( fish)? oceans$/);
  assert.equal(kind, 'web');
  assert.deepEqual(
    passages.map(({ text, cite }) => [text, cite()!.path]),
    [[FACT, `http://${site.host}/first`]],
  );
});

test('a page from the web weighs less than the same words in an encyclopedia', async (t) => {
  const found = await (await web(t, ['/first'])).lookup.search(lookupQuery(CLAIM), never);
  const weight = async (kind) => {
    const lookup = { search: async () => found.map((evidence) => ({ ...evidence, kind })) };
    const { nodes, relations } = await new Pipeline(fakeEngine(), { lookup }).check({ text: CLAIM }, never);
    return relations.find(({ from }) => from === nodes.find(({ kind }) => kind === 'evidence')!.id)!.strength;
  };
  assert.ok((await weight('web')) < (await weight('encyclopedia')));
});

test('a result at a private address is not fetched', async (t) => {
  const { site, engine } = await web(t, ['/first']);
  const lookup = await openLookup({ addresses: [`http://${engine.host}/`], cache: false }, never);
  await assert.rejects(lookup!.search(lookupQuery(CLAIM), never), {
    code: 'lookup-failed',
    message: /private address/,
  });
  assert.deepEqual(site.requests, []);
});

test('a server without JSON, or whose engines are down, is a failure', async (t) => {
  const faults = [
    [() => new Response('', { status: 403 }), /search\.formats/],
    [() => ({ results: [], unresponsive_engines: [['a', 'timeout']] }), /did not answer/],
  ] as const;
  for (const [answer, message] of faults) {
    const lookup = new Searxng(new URL(`http://${(await serve(t, answer)).host}`), undefined);
    await assert.rejects(lookup.search(lookupQuery(CLAIM), never), { code: 'lookup-failed', message });
  }
});
