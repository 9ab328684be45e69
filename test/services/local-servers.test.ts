import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createServiceModel } from '../../src/models/services/service-model.js';
import { discoverServers } from '../../src/models/services/survey.js';
import { never } from '../fakes.js';
import { assertClose, failsWith, FISH, KEY, serve } from './serve.js';
import { failure, lockedModelList, modelList, position, whaleService, type Received } from './stand-in.js';

const whales = (request: Received) => whaleService(request);
const OLLAMA = {
  ...modelList('library', 'small:latest', 'big:120b-cloud', 'alias:latest'),
  '/api/tags': {
    models: [{ name: 'small:latest' }, { name: 'alias:latest', remote_host: 'https://ollama.example' }],
  },
};

test('an unknown server with no model list gets plain chat completions', async (t) => {
  const { judge, posts, model } = await serve(t, whales);
  assertClose((await judge()).pTrue, 0.002);
  const fields = ['model', 'messages', 'max_tokens', 'temperature', 'seed', 'top_logprobs', 'logprobs'];
  assert.deepEqual(Object.keys(posts[0]!.body), fields);
  assert.equal(model.remote, false);
});

test("an address alone finds /v1 and the server's only model", async (t) => {
  const { origin, posts } = await serve(t, whales, {}, modelList('llamacpp', 'only.gguf'));
  const model = createServiceModel({ baseUrl: `${origin}/` });
  await model.judge(FISH, never);
  const { path, body, headers } = posts[0]!;
  assert.deepEqual(
    [model.name, path, body.model, body.top_k],
    ['only.gguf', '/v1/chat/completions', 'only.gguf', 0],
  );
  assert.equal(headers.authorization, undefined);
  assert.match(await model.identity(never), /only\.gguf$/);
});

test('the identity of a named model needs no request and holds no key', async (t) => {
  const { model, gets, baseUrl } = await serve(t, whales);
  assert.equal(await model.identity(never), `chat-1 ${baseUrl} m`);
  assert.equal(gets.length, 0);
});

test('Ollama is asked through its own API, where it reports an overflow', async (t) => {
  const reply = {
    message: { content: 'True' },
    done: true,
    logprobs: [position({ True: 0.6, False: 0.2 })],
    prompt_eval_count: 9,
    eval_count: 1,
  };
  const { judge, posts } = await serve(t, () => ({ body: reply }), { model: 'small' }, OLLAMA);
  const { pTrue, usage } = await judge();
  assertClose(pTrue, 0.75);
  assert.deepEqual(usage, { requests: 1, promptTokens: 9, outputTokens: 1 });
  const { path, body } = posts[0]!;
  assert.deepEqual(
    [path, body.truncate, body.think, body.options.num_predict],
    ['/api/chat', false, false, 16],
  );
});

test('Ollama keeps the model that another program loaded, and still refuses a long prompt', async (t) => {
  // Its scheduler starts a runner again for another `shift`, or another option that is fixed at loading.
  const runnerFor = ({ shift = true, options: { num_ctx, num_batch } }: Received['body']) =>
    JSON.stringify([shift, num_ctx, num_batch]);
  const runners = new Set([runnerFor({ options: {} })]);
  const ollama = ({ body }: Received) => {
    runners.add(runnerFor(body));
    return body.truncate === false && body.messages.at(-1).content.length > 1000
      ? failure(400, 'the input length exceeds the context length')
      : { body: { message: { content: 'Whales are not fish.' }, done: true } };
  };
  const { write } = await serve(t, ollama, { model: 'small' }, OLLAMA);
  await write();
  await failsWith(write('Whales are fish. '.repeat(100)), 'context-overflow', /too long/);
  assert.equal(runners.size, 1);
});

test("Ollama's cloud models are remote, and one in disguise gets no text", async (t) => {
  assert.equal((await serve(t, whales, { model: 'big:120b-cloud' }, OLLAMA)).model.remote, true);
  for (const model of ['alias', 'Alias:LATEST']) {
    const { judge, posts } = await serve(t, whales, { model }, OLLAMA);
    await failsWith(judge(), 'cloud-model', /would leave this machine/);
    assert.equal(posts.length, 0);
  }
});

test('LM Studio gives probabilities on /responses', async (t) => {
  const content = [{ type: 'output_text', text: 'False', logprobs: [position({ False: 0.9, True: 0.1 })] }];
  const body = { status: 'completed', output: [{ type: 'reasoning' }, { type: 'message', content }] };
  const { judge, posts } = await serve(t, () => ({ body }), {}, modelList('organization_owner', 'm'));
  assertClose((await judge()).pTrue, 0.1);
  assert.deepEqual([posts[0]!.path, posts[0]!.body.store], ['/v1/responses', false]);
});

test('an LM Studio that has no /responses still gives a belief', async (t) => {
  const old = ({ body, ...request }: Received) =>
    request.path.endsWith('/responses')
      ? failure(200, 'Unexpected endpoint or method. (POST /v1/responses)')
      : whaleService({ ...request, body: { ...body, logprobs: false } });
  const { judge } = await serve(t, old, {}, modelList('organization_owner', 'm'));
  assert.equal((await judge()).source, 'stated-confidence');
});

test("vLLM's likelihood adds up the tokens of the text alone", async (t) => {
  const scored = Object.entries({ assistant: -7, '\n': -5, Wh: -1, ales: -0.25, ' swim': -2, '.': -0.5 });
  const prompt_logprobs = [
    null,
    ...scored.map(([decoded_token, logprob], id) => ({ [id]: { logprob, rank: 1, decoded_token } })),
  ];
  const { model, posts } = await serve(t, () => ({ body: { prompt_logprobs } }), {}, modelList('vllm', 'm'));
  assert.equal((await model.likelihood(FISH, 'Whales swim.', never)).logProbability, -3.75);
  const { messages, continue_final_message, add_generation_prompt } = posts[0]!.body;
  assert.deepEqual(
    [messages.at(-1), continue_final_message, add_generation_prompt],
    [{ role: 'assistant', content: 'Whales swim.' }, true, false],
  );
  await failsWith(model.likelihood(FISH, 'Another text.', never), 'unsupported', /vLLM/);
});

test('HTTP 200 without likelihoods is no likelihood', async (t) => {
  const { model } = await serve(t, whales);
  await failsWith(model.likelihood(FISH, 'Whales swim.', never), 'unsupported', /vLLM/);
});

test('discovery names the servers that answer, and where their models run', async (t) => {
  const ollama = await serve(t, whales, {}, OLLAMA);
  const vllm = await serve(t, whales, {}, modelList('vllm', 'm'));
  const other = await serve(t, whales, {}, { '/v1/models': '<html>' });
  const found = await discoverServers([ollama.baseUrl, other.baseUrl, 'no address', vllm.baseUrl], never);
  assert.deepEqual(
    found.map(({ service, models }) => [service.label, models.map(({ remote }) => remote)]),
    [
      ['Ollama', [false, true, true]],
      ['vLLM', [false]],
    ],
  );
});

test('discovery names a server that needs a key, and sends it none', async (t) => {
  const { baseUrl, gets } = await serve(t, whales, {}, lockedModelList(KEY, 'vllm', 'm'));
  const [found] = await discoverServers([baseUrl], never);
  assert.deepEqual([found?.address, found?.needsKey, found?.models], [baseUrl, true, []]);
  assert.ok(gets.every(({ headers }) => !headers.authorization));
});
