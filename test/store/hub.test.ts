// The hub's rate limits and paged lists, as it documents them.
import assert from 'node:assert/strict';
import { cp } from 'node:fs/promises';
import { test } from 'node:test';
import { lookUpHubModel } from '../../src/models/embedded/hub-lookup.js';
import type { StoreHost } from '../../src/models/store/host.js';
import { obtainModel } from '../../src/models/store/store.js';
import { never } from '../fakes.js';
import { startStandIn } from '../services/stand-in.js';
import { startHub, type StandInHub } from './stand-in-hub.js';

const FILES = { 'm.gguf': Buffer.from('weights') };
const obtain = (hub: StandInHub, host: StoreHost = {}, signal = never) =>
  obtainModel(hub.model, (raw, out) => cp(raw, out, { recursive: true }), host, signal);

test('a download and a look-up carry on after rate limits', async (t) => {
  const hub = await startHub(t, FILES);
  const limits: Record<string, string>[] = [{ 'retry-after': '0' }, { ratelimit: '"resolvers";r=0;t=0' }];
  hub.rateLimits.push(...limits, ...limits);
  await obtain(hub);
  hub.rateLimits.push(...limits);
  assert.equal((await lookUpHubModel('acme/tiny', never)).files.length, 1);
});

for (const headers of [{ 'retry-after': '200' }, { ratelimit: '"resolvers";r=0;t=200' }] as Record<
  string,
  string
>[]) {
  test(`a download says that it waits for ${Object.keys(headers)}, sends nothing, and can be cancelled`, async (t) => {
    const hub = await startHub(t, FILES);
    hub.rateLimits.push(headers);
    const controller = new AbortController();
    const host: StoreHost = {
      onProgress: ({ stage }) => void (stage === 'rate-limited' && setTimeout(() => controller.abort(), 50)),
    };
    await assert.rejects(obtain(hub, host, controller.signal), { name: 'AbortError' });
    assert.equal(hub.requests.length, 1);
  });
}

test('a limit that is too long or does not lift is named, with its remedy', async (t) => {
  const hub = await startHub(t, FILES);
  hub.rateLimits.push({ 'retry-after': '3600' });
  await assert.rejects(obtain(hub), { code: 'rate-limited', message: /in 3600 s.*HF_TOKEN/ });
  assert.equal(hub.requests.length, 1);
  hub.rateLimits.push(...Array.from({ length: 100 }, () => ({ 'retry-after': '0' })));
  await assert.rejects(obtain(hub), { code: 'rate-limited' });
});

test('every page of a file list is read, from the mirror whatever its links name', async (t) => {
  const parts = ['m-00001-of-00002.gguf', 'm-00002-of-00002.gguf'];
  const paths = [parts[0]!, ...Array.from({ length: 2000 }, (_, index) => `${index}.txt`), parts[1]!];
  const hub = await startHub(t, Object.fromEntries(paths.map((path) => [path, Buffer.from(path)])));
  const other = await startStandIn(() => ({}));
  t.after(() => other.close());
  for (const origin of [undefined, other.origin]) {
    hub.linkOrigin = origin;
    const { files } = await lookUpHubModel('acme/tiny', never);
    assert.deepEqual(
      files.map(({ path }) => path),
      parts,
    );
  }
  assert.deepEqual(other.gets, []);
});
