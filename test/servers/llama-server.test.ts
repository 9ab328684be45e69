// The built CLI against the llama-server on PATH, serving the small model.
import assert from 'node:assert/strict';
import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { randomUUID } from 'node:crypto';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { SMALL_MODEL } from '../../src/models/embedded/catalog.js';
import { createEmbeddedModel } from '../../src/models/embedded/embedded-model.js';
import { createServiceModel } from '../../src/models/services/service-model.js';
import { beliefPrompt } from '../../src/reasoning/tree/prompts.js';
import { never } from '../fakes.js';
import { failsWith } from '../services/serve.js';
import { startStandIn } from '../services/stand-in.js';

const KEY = 'key-for-this-test-only';
/** A new name each time, so that the first check cannot come from the cache. */
const ALIAS = `small-${randomUUID()}`;
const embedded = createEmbeddedModel(SMALL_MODEL.name, {});
let server: ChildProcess;
let origin: string;

before(async () => {
  const vacated = await startStandIn(() => ({}));
  await vacated.close();
  origin = vacated.origin;
  const model = ['--model', await embedded.weightsPath(never), '--alias', ALIAS];
  const limits = ['--ctx-size', '2048', '--parallel', '2', '--threads', '1'];
  server = spawn('llama-server', [...model, ...limits, '--port', new URL(origin).port, '--api-key', KEY], {
    stdio: 'ignore',
  });
  await once(server, 'spawn').catch((cause) => {
    throw new Error('These tests need llama-server on PATH.', { cause });
  });
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    assert.equal(server.exitCode, null, 'llama-server ended early.');
    await sleep(200);
  }
});

after(() => {
  server.kill('SIGKILL');
  embedded.dispose();
});

function maieutic(args: string[], key = KEY) {
  const env = { ...process.env, MAIEUTIC_API_KEY: key, MAIEUTIC_SERVERS: `${origin}/v1` };
  const command = ['dist/cli.js', ...args, '--base-url', origin, '--format', 'json'];
  const { stdout, stderr, status } = spawnSync(process.execPath, command, { env, encoding: 'utf8' });
  assert.ok(stdout, stderr);
  return { status, output: JSON.parse(stdout) };
}

const served = () => createServiceModel({ baseUrl: origin, apiKey: KEY });

test('checks a claim, and makes no request to check it again', () => {
  const check = () =>
    maieutic(['check', 'Whales are fish.', '--method', 'paper', '--depth', '1', '--width', '1']).output;
  const first = check();
  assert.deepEqual(first.model, { name: ALIAS, beliefs: 'token-probabilities' });
  assert.ok(first.nodes.length > 1 && first.cost.requests > 5 && first.cost.outputTokens > 0);
  const second = check();
  assert.equal(second.cost.requests, 0);
  assert.deepEqual(second.nodes, first.nodes);
});

test('its beliefs agree with the same weights on the embedded runtime', async () => {
  for (const claim of ['Whales are fish.', 'Paris is in France.']) {
    const remote = await served().judge(beliefPrompt(claim), never);
    const local = await embedded.judge(beliefPrompt(claim), never);
    assert.ok(Math.abs(remote.pTrue! - local.pTrue!) < 0.08, `${remote.pTrue} against ${local.pTrue}`);
  }
});

test('a wrong key is an error, not a verdict', () => {
  const { status, output } = maieutic(['check', 'Cats are plants.', '--no-cache'], 'another-key');
  assert.deepEqual([status, output.error.code], [2, 'bad-key']);
});

test('an overflow is named', () =>
  failsWith(served().judge(beliefPrompt('Cats purr. '.repeat(600)), never), 'context-overflow', /4,096/));

test('doctor finds the server and proves it', () => {
  const { status, output } = maieutic(['doctor']);
  assert.deepEqual([status, output.language.state, output.servers[0].label], [0, 'works', 'llama-server']);
});
