import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test, type TestContext } from 'node:test';
import { formatDiagnosis } from '../../src/workspace/doctor/text.js';
import { diagnose, probeLanguageModel } from '../../src/workspace/doctor/diagnose.js';
import { connectModels } from '../../src/workspace/engine/models.js';
import { never } from '../fakes.js';
import { folderWith } from '../folder.js';
import { FISH, KEY, serve, setEnv } from './serve.js';
import { completion, lockedModelList, modelList, whaleService } from './stand-in.js';

function emptyCache(t: TestContext): string {
  const folder = folderWith(t, {});
  setEnv(t, { MAIEUTIC_CACHE: folder });
  return folder;
}

test('the diagnosis proves the model, lists servers, and downloads nothing', async (t) => {
  emptyCache(t);
  const { baseUrl, gets } = await serve(
    t,
    (request) => whaleService(request),
    {},
    modelList('vllm', 'a\u001b[2J', 'b'),
  );
  const locked = await serve(t, () => ({}), {}, lockedModelList(KEY, 'vllm', 'c'));
  setEnv(t, { MAIEUTIC_SERVERS: `${baseUrl},${locked.baseUrl}` });
  const text = formatDiagnosis(await diagnose({ baseUrl, model: 'b', apiKey: KEY }, {}, never));
  assert.match(
    text,
    /^Language model: b\n {2}Text stays on this machine\.\n {2}Works\. .*token probabilities \(1 request/,
  );
  assert.match(text, /Not downloaded yet\. The first check fetches \d+ MB/);
  assert.ok(text.includes(`vLLM at ${baseUrl}\n    a\ufffd[2J (text stays`));
  assert.ok(text.includes(`at ${locked.baseUrl} (needs an API key)`));
  assert.equal(gets[0]!.headers.authorization, undefined);
});

test('a probe fails on HTTP 200 without an answer, and on a bad address', async (t) => {
  const { baseUrl } = await serve(t, () => completion('Hello!'));
  assert.equal((await probeLanguageModel({ baseUrl, model: 'm' }, {}, never)).code, 'unusable-answers');
  assert.equal((await probeLanguageModel({ baseUrl: 'localhost' }, {}, never)).code, 'bad-address');
});

test('a cached answer reaches a new engine with no request at all, unless the cache is off', async (t) => {
  const folder = emptyCache(t);
  const { baseUrl, posts, gets } = await serve(t, (request) => whaleService(request));
  const judge = (cache: boolean) =>
    connectModels({ baseUrl, model: 'm', cache }, {}).language.judge(FISH, never);
  await judge(false);
  assert.deepEqual(readdirSync(folder), []);
  await judge(true);
  const sent = posts.length + gets.length;
  await judge(true);
  assert.equal(posts.length + gets.length, sent);
  assert.equal((await judge(false)).usage.requests, 1);
});
