import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as z from 'zod';
import { readDocument } from '../../src/documents/read.js';
import { lookupQuery } from '../../src/evidence/encyclopedia/query.js';
import { EXPIRY_MILLISECONDS } from '../../src/workspace/lookup/cache.js';
import { openLookup } from '../../src/workspace/lookup/lookup.js';
import { LookupServer, requestsPerMinute } from '../../src/workspace/lookup/server.js';
import { lookupAddress } from '../../src/workspace/lookup/settings.js';
import { Pipeline } from '../../src/workspace/pipeline.js';
import { fakeEngine, fakeModels, never } from '../fakes.js';
import { folderWith } from '../folder.js';
import { serve, wiki } from './stand-in.js';

const open = async (api, settings = {}) =>
  (await openLookup({ addresses: [api], cache: false, ...settings }, never))!;

async function titlesFor(lookup, query) {
  const [{ passages }] = await lookup.search(typeof query === 'string' ? lookupQuery(query) : query, never);
  return [...new Set(passages.map(({ headings }) => headings[0]))];
}

test('"wikipedia" is the English one, at the rate that Wikimedia allows', async () => {
  const url = lookupAddress('wikipedia');
  assert.equal(url.href, 'https://en.wikipedia.org/w/api.php');
  assert.deepEqual([requestsPerMinute(url, undefined), requestsPerMinute(url, 'a@b.example')], [10, 200]);
  for (const bad of ['wikipeda', 'file:///api.php', 'https://a:b@wiki.example/api.php'])
    assert.throws(() => lookupAddress(bad), { code: 'usage' });
  await assert.rejects(open('https://wiki.example/api.php', { contact: 'a@b\nX: y' }), { code: 'usage' });
});

test('a claim is refuted with the revision, section and licence, and the contact is sent', async (t) => {
  const { api, host, requests } = await serve(t, wiki);
  const lookup = await open(api, { contact: 'me@site.example' });
  const report = await new Pipeline(fakeEngine(), { lookup }).check({ text: 'Whales are fish.' }, never);
  assert.equal(report.verdict, 'refuted');
  const { source, sourceKind } = report.nodes.find(({ kind }) => kind === 'evidence')!;
  assert.equal(sourceKind, 'encyclopedia');
  assert.deepEqual(source!.page, {
    title: 'Whale § Kind, revision 7',
    url: `http://${host}/w/index.php?oldid=7#Kind:~:text=Whales%20are%20mammals.`,
    credit: 'Testpedia, CC BY-SA 4.0',
  });
  for (const { agent } of requests) assert.match(agent!, /^Maieutic\/[\d.]+ \(me@site\.example\)$/);
});

test('redirects are followed, and a search is tried with fewer keywords', async (t) => {
  const lookup = await open((await serve(t, wiki)).api);
  assert.deepEqual(await titlesFor(lookup, 'The Leviathan is a fish.'), ['Whale']);
  assert.deepEqual(await titlesFor(lookup, 'The crew of Apollo ate cheese.'), ['Apollo 11']);
});

test('the document gives a surname its full name, chooses its meaning, and adds its title', async (t) => {
  const { api, requests } = await serve(t, wiki);
  const text = '# Apollo 11\n\nMichael Collins was our neighbour in Tulsa. Collins walked outside.\n';
  const document = await readDocument('post.md', text);
  const sentence = document.sentences.at(-1)!;
  const titles = await titlesFor(await open(api), lookupQuery(sentence.text, { document, sentence }));
  assert.deepEqual(titles, ['Michael Collins (astronaut)', 'Apollo 11']);
  assert.doesNotMatch(JSON.stringify(requests), /walked|outside|neighbour|tulsa/i);
});

test('nothing is sent for a claim that is private, an opinion, about the project or given with passages', async (t) => {
  const { api, requests } = await serve(t, wiki);
  const pipeline = new Pipeline(fakeEngine(), { lookup: await open(api) });
  await pipeline.check({ text: 'Our revenue in Paris grew by 12% last quarter.' }, never);
  await pipeline.check({ text: 'I think that Paris is the most beautiful city.' }, never);
  await pipeline.check({ text: 'Whales are fish.', passages: [] }, never);
  const document = await readDocument(
    'a.ts',
    '// This function returns the whales of Paris.\nfunction f() {}',
  );
  await pipeline.check({ document, sentence: document.sentences[0] }, never);
  assert.deepEqual(requests, []);
});

test('claims share one fetch of an article, and the disk keeps it for a week', async (t) => {
  process.env.MAIEUTIC_CACHE = folderWith(t, {});
  t.after(() => delete process.env.MAIEUTIC_CACHE);
  const { api, requests } = await serve(t, wiki);
  const fetches = async (cache) => {
    requests.length = 0;
    const lookup = await open(api, { cache });
    await Promise.all(['Whales are fish.', 'A whale has gills.'].map((claim) => titlesFor(lookup, claim)));
    return requests.filter(({ query }) => query.page === 'Whale').length;
  };
  assert.deepEqual([await fetches(false), await fetches(true), await fetches(true)], [1, 1, 0]);
  assert.deepEqual(requests, []);
  const later = Date.now() + EXPIRY_MILLISECONDS;
  t.mock.method(Date, 'now', () => later);
  assert.equal(await fetches(true), 1);
});

test('a lookup that fails is a failure, and is not remembered', async (t) => {
  const faults = [
    () => new Response('', { status: 500 }),
    () => new Response('', { status: 429, headers: { 'retry-after': '0' } }),
    () => '<p>Log in</p>',
    () => ({ error: { code: 'readapidenied', info: 'You need read permission.' } }),
  ];
  for (const fault of faults) {
    for (const action of ['query', 'parse']) {
      let isBroken = true;
      const { api } = await serve(t, (query) =>
        isBroken && query.action === action ? fault() : wiki(query),
      );
      const pipeline = new Pipeline(fakeEngine(), { lookup: await open(api) });
      await assert.rejects(pipeline.check({ text: 'Whales are fish.' }, never), { code: 'lookup-failed' });
      isBroken = false;
      assert.equal((await pipeline.check({ text: 'Whales are fish.' }, never)).basis, 'evidence');
    }
  }
});

test('a server that asks for a short wait is asked again, and one that asks for a long one is left alone', async (t) => {
  const waits = ['0', undefined, '3600'];
  const { api, requests } = await serve(t, () => {
    const wait = waits.shift();
    return wait ? new Response('', { status: 429, headers: { 'retry-after': wait } }) : {};
  });
  const server = new LookupServer(new URL(api), undefined, '');
  const ask = () => server.ask({}, z.object({}), never);
  await ask();
  await assert.rejects(ask(), /fewer requests/);
  await assert.rejects(ask(), /fewer requests/);
  assert.equal(requests.length, 3);
});

test('a request beyond the minute’s allowance waits, and can be cancelled', async (t) => {
  const { api, requests } = await serve(t, () => ({}));
  const server = new LookupServer(new URL(api), undefined, '', 1);
  await server.ask({}, z.object({}), never);
  await assert.rejects(server.ask({}, z.object({}), AbortSignal.timeout(100)), { name: 'TimeoutError' });
  assert.equal(requests.length, 1);
});

test('a lookup is missed only by a general claim that stays unclear', async () => {
  let missed = 0;
  const check = (text, models) =>
    new Pipeline(fakeEngine(models), { onLookupMissed: () => missed++ }).check({ text }, never);
  await check('Whales are fish.', fakeModels());
  await check('Our revenue grew by 12% last quarter.', fakeModels());
  assert.equal(missed, 0);
  assert.equal((await check('Paris is in Spain.', fakeModels())).verdict, 'unclear');
  assert.equal(missed, 1);
});
