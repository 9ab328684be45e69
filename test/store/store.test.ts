import assert from 'node:assert/strict';
import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { cp, readdir, readFile, rm, truncate, utimes, writeFile } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { withLock } from '../../src/system/lock.js';
import type { StoreHost, StoreProgress } from '../../src/models/store/host.js';
import { missingBytes, obtainModel, type Prepare } from '../../src/models/store/store.js';
import { listStoredModels, modelFolder, removeStoredModel } from '../../src/models/store/stored-models.js';
import { startHub, type StandInHub } from './stand-in-hub.js';

const WEIGHTS = Buffer.from(Array.from({ length: 100_000 }, (_, index) => index % 251));
const PART = 40_000;
const { signal } = new AbortController();

const copy: Prepare = (raw, out) => cp(raw, out, { recursive: true });
const start = (t: TestContext): Promise<StandInHub> => startHub(t, { 'weights.bin': WEIGHTS });
const obtain = (hub: StandInHub, host: StoreHost = {}, until = signal): Promise<string> =>
  obtainModel(hub.model, copy, host, until);
const ranges = (hub: StandInHub): unknown[] => hub.requests.map(({ headers }) => headers.range);

async function assertWhole(folder: string): Promise<void> {
  assert.ok(WEIGHTS.equals(await readFile(join(folder, 'weights.bin'))));
}

/** The next reply stops part of the way. Resolves to what lets it finish. */
function stall(hub: StandInHub): Promise<ServerResponse> {
  return new Promise((resolve) =>
    hub.faults.push((response, bytes) => {
      response.writeHead(200, { 'content-length': bytes.length }).write(bytes.subarray(0, PART));
      resolve(response);
    }),
  );
}

/** A host, and a promise for the moment when the stalled part is on disk. */
function watchPart(): { host: StoreHost; arrived: Promise<void> } {
  const host: StoreHost = {};
  const arrived = new Promise<void>((resolve) => {
    host.onProgress = ({ fraction }) => void (fraction >= PART / WEIGHTS.length && resolve());
  });
  return { host, arrived };
}

function otherWindow(t: TestContext, hub: StandInHub): ChildProcess {
  const child = fork(join(import.meta.dirname, 'other-window.ts'), [JSON.stringify(hub.model)]);
  t.after(() => child.kill());
  return child;
}

test('asks with the size, reports each stage, keeps only the prepared files, and then works offline', async (t) => {
  const hub = await start(t);
  const asked: unknown[] = [];
  const progress: StoreProgress[] = [];
  const host: StoreHost = {
    confirmDownload: async (download) => asked.push(download) > 0,
    onProgress: (event) => progress.push(event),
  };
  const prepare = t.mock.fn<Prepare>(async (raw, out, onProgress) => {
    onProgress(0.5);
    await writeFile(join(out, 'size.txt'), `${(await readFile(join(raw, 'weights.bin'))).length}`);
  });
  assert.equal(await missingBytes([hub.model]), WEIGHTS.length);
  assert.equal(hub.requests.length, 0);

  const folder = await obtainModel(hub.model, prepare, host, signal);
  assert.equal(await readFile(join(folder, 'size.txt'), 'utf8'), '100000');
  assert.deepEqual([...new Set(progress.map(({ stage }) => stage))], ['downloading', 'preparing', 'ready']);
  assert.ok(!(await readdir(hub.cache, { recursive: true })).some((path) => path.endsWith('weights.bin')));

  await hub.close();
  assert.equal(await obtainModel(hub.model, prepare, host, signal), folder);
  assert.equal(await missingBytes([hub.model]), 0);
  assert.deepEqual(asked, [{ model: 'acme/tiny', bytes: WEIGHTS.length }]);
  assert.equal(prepare.mock.callCount(), 1);
});

test('a wave of callers is asked once, and a refusal downloads nothing', async (t) => {
  const hub = await start(t);
  const confirmDownload = t.mock.fn(async () => false);
  const wave = [1, 2, 3].map(() => obtain(hub, { confirmDownload }));
  await Promise.all(wave.map((call) => assert.rejects(call, { code: 'download-declined' })));
  assert.equal(confirmDownload.mock.callCount(), 1);
  assert.equal(hub.requests.length, 0);
  await assertWhole(await obtain(hub));
});

test('a cut connection resumes where it was', async (t) => {
  const hub = await start(t);
  const { host, arrived } = watchPart();
  const stalled = stall(hub);
  const obtained = obtain(hub, host);
  await arrived;
  (await stalled).destroy();
  await assertWhole(await obtained);
  assert.deepEqual(ranges(hub), [undefined, `bytes=${PART}-`]);
});

const WAYS_TO_CARRY_ON: Record<string, (hub: StandInHub) => unknown> = {
  'from the part that arrived': () => undefined,
  'with a server that ignores ranges': (hub) => hub.faults.push((response, bytes) => response.end(bytes)),
  'when the part has gone bad': (hub) =>
    writeFile(`${modelFolder(hub.model)}.unfinished/raw/weights.bin`, 'junk'),
};
for (const [way, arrange] of Object.entries(WAYS_TO_CARRY_ON)) {
  test(`a cancelled download carries on ${way}`, async (t) => {
    const hub = await start(t);
    const { host, arrived } = watchPart();
    const controller = new AbortController();
    void stall(hub);
    const cancelled = obtain(hub, host, controller.signal);
    await arrived;
    controller.abort();
    await assert.rejects(cancelled, { name: 'AbortError' });
    assert.equal(await missingBytes([hub.model]), WEIGHTS.length - PART);
    await arrange(hub);
    await assertWhole(await obtain(hub));
    assert.match(String(ranges(hub)[1]), /^bytes=/);
  });
}

test('cancelling the first waiter leaves the download to the second', async (t) => {
  const hub = await start(t);
  const controller = new AbortController();
  const stalled = stall(hub);
  const [first, second] = [obtain(hub, {}, controller.signal), obtain(hub)];
  const response = await stalled;
  controller.abort();
  await assert.rejects(first, { name: 'AbortError' });
  response.end(WEIGHTS.subarray(PART));
  await assertWhole(await second);
  assert.equal(hub.requests.length, 1);
});

test('a second process waits for the first, and downloads nothing', async (t) => {
  const hub = await start(t);
  const stalled = stall(hub);
  const obtained = obtain(hub);
  const response = await stalled;
  const other = otherWindow(t, hub);
  assert.equal((await once(other, 'message'))[0], 'waiting');
  const exited = once(other, 'exit');
  response.end(WEIGHTS.subarray(PART));
  await assertWhole(await obtained);
  assert.equal((await exited)[0], 0);
  assert.equal(hub.requests.length, 1);
});

test('of many who want a lock at once, one holds it at a time', async (t) => {
  const { cache } = await start(t);
  const holders: number[] = [];
  let holding = 0;
  const work = async (): Promise<void> => {
    holders.push(++holding);
    await delay(10);
    holding--;
  };
  await Promise.all([1, 2, 3, 4, 5].map(() => withLock(join(cache, 'thing'), work, () => undefined, signal)));
  assert.deepEqual(holders, [1, 1, 1, 1, 1]);
});

test('the work of a killed process is taken over once its lock is stale', async (t) => {
  const hub = await start(t);
  void stall(hub);
  const other = otherWindow(t, hub);
  await once(other, 'message');
  other.kill('SIGKILL');
  await once(other, 'exit');
  assert.deepEqual(
    (await listStoredModels()).map(({ name, key }) => [name, key]),
    [['acme/tiny', undefined]],
  );
  const lock = `${modelFolder(hub.model)}.lock`;
  for (const ticket of await readdir(lock)) await utimes(join(lock, ticket), 0, 0);
  await assertWhole(await obtain(hub));
  assert.match(String(ranges(hub)[1]), /^bytes=/);
});

const DAMAGE: Record<string, (folder: string) => Promise<void>> = {
  shortened: (folder) => truncate(join(folder, 'weights.bin'), 10),
  deleted: (folder) => rm(join(folder, 'weights.bin')),
  'left without a manifest': (folder) => writeFile(join(folder, 'manifest.json'), '{'),
  async overwritten(folder) {
    await writeFile(join(folder, 'weights.bin'), Buffer.alloc(WEIGHTS.length));
    await utimes(join(folder, 'weights.bin'), 1000, 1000);
  },
};
for (const [kind, damage] of Object.entries(DAMAGE)) {
  test(`a file that was ${kind} is fetched again`, async (t) => {
    const hub = await start(t);
    await damage(await obtain(hub));
    await assertWhole(await obtain(hub));
    assert.equal(hub.requests.length, 2);
  });
}

test('a folder of format version 1, copied from another machine, is used as it is', async (t) => {
  const hub = await start(t);
  await cp(join(import.meta.dirname, 'fixtures/stored-v1'), modelFolder(hub.model), { recursive: true });
  assert.equal(await readFile(join(await obtain(hub), 'weights.bin'), 'utf8'), 'weights');
  assert.equal(hub.requests.length, 0);
});

const FAULTS: [string, string, RegExp, (hub: StandInHub) => unknown][] = [
  ['no network', 'unreachable', /ECONNREFUSED.*HF_ENDPOINT/, (hub) => hub.close()],
  [
    'a gated model',
    'unknown-model',
    /HF_TOKEN/,
    (hub) => hub.faults.push((reply) => reply.writeHead(401).end()),
  ],
  [
    'changed bytes',
    'damaged-download',
    /checksum/,
    (hub) => hub.faults.push((reply, bytes) => reply.end(Buffer.alloc(bytes.length))),
  ],
  ['too little room', 'disk-full', /is free/, (hub) => Object.assign(hub.model.files[0]!, { size: 1e18 })],
  [
    'a file where the cache should be',
    'cache-unwritable',
    /MAIEUTIC_CACHE/,
    (hub) => writeFile(join(hub.cache, 'models'), ''),
  ],
];
for (const [fault, code, message, arrange] of FAULTS) {
  test(`${fault} gives cause and remedy, and stores nothing`, async (t) => {
    const hub = await start(t);
    await arrange(hub);
    await assert.rejects(obtain(hub), { code, message });
    assert.ok((await listStoredModels()).every(({ key, bytes }) => !key && bytes === 0));
  });
}

test('a disk that fills during preparation keeps the download and leaves no half model', async (t) => {
  const hub = await start(t);
  const fill: Prepare = async (_, out) => {
    await writeFile(join(out, 'weights.bin'), 'half');
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  };
  await assert.rejects(obtainModel(hub.model, fill, {}, signal), {
    code: 'disk-full',
    message: /MAIEUTIC_CACHE/,
  });
  await assertWhole(await obtain(hub));
  assert.equal(hub.requests.length, 1);
});

test('goes through the proxy that the environment names, and quotes its refusal', async (t) => {
  const hub = await start(t);
  const proxy = createServer((_, response) => response.writeHead(407).end());
  proxy.on('connect', (_, socket) => socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n'));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => proxy.close());
  process.env.HTTP_PROXY = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  await assert.rejects(obtain(hub), { code: 'unreachable', message: /\b407\b/ });
  assert.equal(hub.requests.length, 0);
});

test('lists and removes stored models', async (t) => {
  const hub = await start(t);
  await obtain(hub);
  const [stored, ...others] = await listStoredModels();
  assert.deepEqual([stored?.name, others], ['acme/tiny', []]);
  assert.ok(stored!.bytes > WEIGHTS.length);
  assert.deepEqual(await removeStoredModel('acme/other', signal), []);
  assert.deepEqual(await removeStoredModel('acme/tiny', signal), [stored]);
  assert.deepEqual(await readdir(join(hub.cache, 'models')), []);
});
