import { buildSync } from 'esbuild';
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { getEventListeners, once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { ModelProcess } from '../../src/models/child/model-process.js';
import { MaieuticError } from '../../src/core/errors.js';
import { setEnv } from '../services/serve.js';
import type { ChildMethods } from './fixtures/child.js';

const folder = mkdtempSync(join(tmpdir(), 'maieutic child '));
after(() => rmSync(folder, { recursive: true }));
buildSync({
  entryPoints: ['child', 'parent'].map((name) => join(import.meta.dirname, 'fixtures', `${name}.ts`)),
  outdir: folder,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  format: 'esm',
  platform: 'node',
});
const { signal } = new AbortController();

function open(t: TestContext, { file = 'child.mjs', idleMilliseconds = 60_000 } = {}) {
  const entry = pathToFileURL(join(folder, file));
  const child = new ModelProcess<ChildMethods>({ entry, title: 'The model', idleMilliseconds });
  t.after(() => child.dispose());
  return child;
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container, nobody may reap a process whose parent has gone.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

async function assertEnds(pid: number): Promise<void> {
  assert.ok(pid > 0);
  for (let tries = 0; tries < 500 && isRunning(pid); tries++) await setTimeout(20);
  assert.equal(isRunning(pid), false);
}

test('a wave of calls gets its own answers and leaves no listener', async (t) => {
  const child = open(t);
  const values = Array.from({ length: 30 }, (_, index) => new Float32Array([index]));
  assert.deepEqual(await Promise.all(values.map((value) => child.call('echo', value, { signal }))), values);
  assert.equal(getEventListeners(signal, 'abort').length, 0);
});

test('aborting rejects with the reason and cancels the work in the child', async (t) => {
  const child = open(t);
  const controller = new AbortController();
  const onProgress = (fraction: number) => controller.abort(fraction);
  const hanging = child.call('hang', undefined, { signal: controller.signal, onProgress });
  await assert.rejects(hanging, (reason) => reason === 0.5);
  await child.call('pid', undefined, { signal });
  assert.equal(await child.call('cancellations', undefined, { signal }), 1);
});

test('an expected failure crosses as it is, and the child stays', async (t) => {
  const child = open(t);
  const pid = await child.call('pid', undefined, { signal });
  await assert.rejects(
    child.call('refuse', undefined, { signal }),
    new MaieuticError('too-long', 'Shorten it.'),
  );
  assert.equal(await child.call('pid', undefined, { signal }), pid);
});

test('a crash fails every call under way with its cause, and the next call works', async (t) => {
  const child = open(t);
  const crash = { code: 'model-crashed', message: /^The model stopped \(status 3: out of tensors\)\./ };
  const calls = (['hang', 'crash'] as const).map((method) => child.call(method, undefined, { signal }));
  await Promise.all(calls.map((call) => assert.rejects(call, crash)));
  assert.equal(await child.call('echo', 1, { signal }), 1);
});

test('a binary that will not load is named, and the next call gets a new child', async (t) => {
  const child = open(t);
  const binary = join(folder, 'broken.node');
  writeFileSync(binary, 'not a library');
  const pid = await child.call('pid', undefined, { signal });
  await assert.rejects(child.call('loadBinary', binary, { signal }), { message: /broken\.node/ });
  assert.notEqual(await child.call('pid', undefined, { signal }), pid);
});

test('a missing entry is named', async (t) => {
  const call = open(t, { file: 'absent.mjs' }).call('pid', undefined, { signal });
  await assert.rejects(call, { code: 'model-crashed', message: /Cannot find module.*absent\.mjs/ });
});

test('an idle child leaves, and comes back on demand', async (t) => {
  const child = open(t, { idleMilliseconds: 10 });
  await assertEnds(await child.call('pid', undefined, { signal }));
  assert.equal(await child.call('echo', 1, { signal }), 1);
});

test('waking starts a child once, and holds up no call', async (t) => {
  const child = open(t);
  const call = t.mock.method(child, 'call');
  child.wake('hang', undefined);
  child.wake('hang', undefined);
  assert.equal(call.mock.callCount(), 1);
  assert.equal(await child.call('echo', 1, { signal }), 1);
});

test('disposing ends the child and its calls', async (t) => {
  const child = open(t);
  const pid = await child.call('pid', undefined, { signal });
  await assert.rejects(child.call('hang', undefined, { signal, onProgress: () => child.dispose() }), {
    code: 'closed',
  });
  await assert.rejects(child.call('pid', undefined, { signal }), { code: 'closed' });
  await assertEnds(pid);
});

test('keys stay out of the child', async (t) => {
  Object.assign(process.env, { MAIEUTIC_API_KEY: 'secret', ANY_NAME: 'secret', MAIEUTIC_THREADS: '3' });
  const environment = await open(t).call('environment', undefined, { signal });
  assert.equal(Object.values(environment).includes('secret'), false);
  assert.equal(environment.MAIEUTIC_THREADS, '3');
});

test('a parent exits past its idle child, whose output it never shows', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [join(folder, 'parent.mjs')], {
    timeout: 30_000,
  });
  assert.match(stdout, /^\d+\n$/);
  await assertEnds(Number(stdout));
});

test('a busy child does not outlive a killed parent', async () => {
  const parent = spawn(process.execPath, [join(folder, 'parent.mjs'), 'busy']);
  const [pid] = await once(parent.stdout, 'data');
  parent.kill('SIGKILL');
  await assertEnds(Number(String(pid)));
});

test("ONNX Runtime's telemetry is off in the child, whatever the parent's environment says", async (t) => {
  setEnv(t, { ORT_DISABLE_TELEMETRY: '0' });
  assert.equal((await open(t).call('environment', undefined, { signal })).ORT_DISABLE_TELEMETRY, '1');
});

for (const [system, code, message] of [
  [
    { runtime: 'llama', platform: 'linux', glibc: '2.31' },
    'missing-library',
    /glibc 2\.34 .* has 2\.31.*server/,
  ],
  [{ runtime: 'llama', platform: 'linux', glibc: '2.9' }, 'missing-library', /has 2\.9/],
  [{ runtime: 'onnx', platform: 'linux' }, 'missing-library', /glibc 2\.28 .*Alpine/],
  [{ runtime: 'llama', platform: 'win32' }, 'missing-library', /Visual C\+\+ Redistributable/],
  [{ runtime: 'onnx', platform: 'win32' }, 'missing-library', /Visual C\+\+ Redistributable/],
  [{ runtime: 'llama', platform: 'linux', glibc: '2.34' }, 'model-crashed', /reinstall/],
  [{ runtime: 'onnx', platform: 'linux', glibc: '2.31' }, 'model-crashed', /reinstall/],
] as const) {
  test(`a runtime that will not load gives ${code} for ${Object.values(system).join(' ')}`, async (t) => {
    setEnv(t, { SYSTEMROOT: folder });
    const child = open(t);
    const pid = await child.call('pid', undefined, { signal });
    await assert.rejects(child.call('failToLoad', system, { signal }), { code, message });
    assert.notEqual(await child.call('pid', undefined, { signal }), pid);
  });
}

test(
  "a child that desktop VS Code's allocator ends is explained",
  { skip: process.platform !== 'linux' },
  async (t) => {
    await assert.rejects(open(t).call('trap', undefined, { signal }), { code: 'model-crashed' });
    process.versions.electron = '39.0.0';
    t.after(() => delete process.versions.electron);
    await assert.rejects(open(t).call('trap', undefined, { signal }), {
      code: 'model-too-large',
      message: /2 GiB.*local server/,
    });
  },
);
