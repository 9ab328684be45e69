// The hosted services as their makers document them. Nothing here reaches the real ones.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOSTED_SERVICES } from '../../src/models/services/catalog.js';
import { checkClaim } from '../../src/reasoning/check.js';
import { METHODS } from '../../src/reasoning/report/report.js';
import { fakeModels, never } from '../fakes.js';
import { assertClose, failsWith, KEY, serve } from './serve.js';
import { completion, failure, modelList, whaleService, type Received, type Sent } from './stand-in.js';

const sentOf = ({ body }: Received, ...fields: string[]) => fields.find((field) => field in body);
const unsupported = (param: string) =>
  failure(400, { message: `Unsupported parameter: '${param}'.`, param, code: 'unsupported_parameter' });

function gpt6(request: Received): Sent {
  const sampling = request.body.reasoning_effort === 'none' ? [] : ['temperature', 'top_p', 'logprobs'];
  const field = sentOf(request, 'max_tokens', 'stop', 'top_k', ...sampling);
  return field ? unsupported(field) : whaleService(request);
}

const SERVICES: Record<string, [beliefs: string, answer: (request: Received) => Sent]> = {
  OpenAI: ['token-probabilities', gpt6],
  'Azure OpenAI': ['token-probabilities', gpt6],
  OpenRouter: [
    'token-probabilities',
    (request) =>
      request.body.provider.data_collection === 'deny' ? whaleService(request) : failure(400, {}),
  ],
  Groq: [
    'stated-confidence',
    (request) =>
      sentOf(request, 'logprobs', 'top_logprobs', 'n') ? failure(400, {}) : whaleService(request),
  ],
  Anthropic: [
    'stated-confidence',
    (request) => (sentOf(request, 'top_p', 'stop', 'n') ? failure(400, {}) : whaleService(request)),
  ],
  Gemini: [
    'stated-confidence',
    (request) => (sentOf(request, 'logprobs', 'seed') ? failure(400, {}) : whaleService(request)),
  ],
};

for (const { label, baseUrl } of HOSTED_SERVICES) {
  test(`${label} checks a claim by every method, with no request wasted`, async (t) => {
    const [beliefs, answer] = SERVICES[label]!;
    const { model, posts, gets } = await serve(t, answer, { baseUrl });
    let requests = 0;
    for (const method of METHODS) {
      const report = await checkClaim(
        { claim: 'Whales are fish.' },
        { ...fakeModels(), language: model },
        { method },
        never,
      );
      assert.ok(report.probability! < 0.5, method);
      if (method === 'direct') assert.equal(report.model?.beliefs, beliefs);
      requests += report.cost.requests;
    }
    assert.deepEqual([posts.length, gets.length, model.remote], [requests, 0, true]);
    assert.equal(posts[0]!.path, `${new URL(baseUrl).pathname}/chat/completions`);
  });
}

test('OpenAI has a default model, and its origin alone is enough', async (t) => {
  const { judge, posts } = await serve(t, gpt6, { baseUrl: 'https://api.openai.com', model: undefined });
  await judge();
  assert.deepEqual([posts[0]!.path, posts[0]!.body.model], ['/v1/chat/completions', 'gpt-6-luna']);
});

test('a whole wave learns what a reasoning model behind an unknown proxy accepts', async (t) => {
  const { judge, posts } = await serve(t, gpt6);
  for (const { pTrue } of await Promise.all([judge(), judge(), judge()])) assertClose(pTrue, 0.002);
  const sent = posts.length;
  await judge();
  assert.equal(posts.length, sent + 1);
});

const MUST_REASON = failure(400, {
  code: 400,
  message: 'Reasoning is mandatory for this endpoint and cannot be disabled.',
});

const ADAPTATIONS: [
  name: string,
  beliefs: string,
  objection: (request: Received) => Sent | false | undefined | '',
][] = [
  [
    'an old model does not know reasoning_effort',
    'token-probabilities',
    (request) =>
      sentOf(request, 'reasoning_effort') &&
      failure(400, { message: 'Unrecognized request argument supplied: reasoning_effort', param: null }),
  ],
  [
    'a model always reasons',
    'stated-confidence',
    (request) => {
      const field = sentOf(request, 'reasoning_effort', 'temperature', 'logprobs');
      if (field) return unsupported(field);
      return (
        request.body.max_completion_tokens < 1000 &&
        failure(400, { message: 'max_tokens or model output limit was reached.' })
      );
    },
  ],
  [
    'no alternatives are allowed',
    'token-probabilities',
    (request) => sentOf(request, 'top_logprobs') && unsupported('top_logprobs'),
  ],
  [
    'the complaint comes in an array',
    'stated-confidence',
    (request) =>
      sentOf(request, 'logprobs') && {
        status: 400,
        body: [{ error: { code: 400, message: 'Unknown name "logprobs": Cannot find field.' } }],
      },
  ],
  [
    'the complaint names nothing',
    'stated-confidence',
    (request) => sentOf(request, 'logprobs') && failure(400, 'Bad request'),
  ],
  [
    'logprobs are forbidden',
    'stated-confidence',
    (request) =>
      sentOf(request, 'logprobs') &&
      failure(403, { message: 'You are not allowed to request logprobs from this model', param: null }),
  ],
  [
    'OpenRouter says that reasoning is mandatory',
    'token-probabilities',
    (request) => sentOf(request, 'reasoning_effort') && MUST_REASON,
  ],
  [
    'neither effort nor logprobs are allowed, and neither is named',
    'stated-confidence',
    (request) => sentOf(request, 'reasoning_effort', 'logprobs') && failure(400, 'Provider returned error'),
  ],
  [
    'a model that must reason then objects to the temperature',
    'token-probabilities',
    (request) =>
      sentOf(request, 'reasoning_effort')
        ? MUST_REASON
        : sentOf(request, 'temperature') && unsupported('temperature'),
  ],
  [
    'the template has no system role',
    'token-probabilities',
    ({ body }) =>
      body.messages[0].role === 'system' && {
        status: 400,
        body: { object: 'error', message: 'System role not supported' },
      },
  ],
];
for (const [name, beliefs, objection] of ADAPTATIONS) {
  test(`requests adapt when ${name}`, async (t) => {
    const baseUrl = 'https://api.openai.com/v1';
    const { judge, posts } = await serve(t, (request) => objection(request) || whaleService(request), {
      baseUrl,
    });
    const { pTrue, source } = await judge();
    assert.deepEqual([pTrue! < 0.1, source], [true, beliefs]);
    const sent = posts.length;
    await judge();
    assert.equal(posts.length, sent + 1);
  });
}

for (const message of [
  'Budget 0 is invalid. This model only works in thinking mode.',
  'Request contains an invalid argument.',
]) {
  test(`a Gemini model that must think gets room for it, after "${message}"`, async (t) => {
    const gemini = (request: Received): Sent => {
      if (request.body.reasoning_effort === 'none')
        return { status: 400, body: [{ error: { code: 400, message, status: 'INVALID_ARGUMENT' } }] };
      return request.body.max_tokens < 1000
        ? completion(null, { finish_reason: 'length' })
        : whaleService(request);
    };
    const baseUrl = 'https://generativelanguage.googleapis.com';
    const { judge, write, posts } = await serve(t, gemini, { baseUrl });
    for (const { pTrue } of await Promise.all([judge(), judge()])) assertClose(pTrue, 0.02);
    const sent = posts.length;
    assert.equal((await write()).ending, 'complete');
    assert.equal(posts.length, sent + 1);
  });
}

test('a rejection that no field explains teaches nothing', async (t) => {
  let down = true;
  const { judge, posts } = await serve(t, (request) => (down ? failure(400, 'No.') : gpt6(request)), {
    baseUrl: 'https://api.openai.com/v1',
  });
  await failsWith(judge(), 'rejected', /No\./);
  down = false;
  await judge();
  assert.deepEqual(posts.at(-1)!.body, posts[0]!.body);
});

test("OpenRouter's 404 for our own data policy is named as that", async (t) => {
  const message = 'No endpoints found matching your data policy (Free model training).';
  const { judge, posts } = await serve(t, () => failure(404, { code: 404, message }), {
    baseUrl: 'https://openrouter.ai/api/v1',
  });
  await failsWith(judge(), 'data-policy', /Maieutic asks .*do not keep.*Choose another model/);
  assert.equal(posts.length, 1);
});

test('Anthropic lists all its models for x-api-key, and chats for a bearer token', async (t) => {
  const data = Array.from({ length: 25 }, (_, index) => ({ id: `c${index}` }));
  const list = ({ headers, path }: Received): Sent => {
    if (headers['x-api-key'] !== KEY || headers.authorization)
      return failure(401, { type: 'authentication_error', message: 'Invalid bearer token' });
    if (!headers['anthropic-version']) return failure(400, 'anthropic-version: header is required');
    return { body: { data: data.slice(0, Number(/limit=(\d+)/.exec(path)?.[1] ?? 20)) } };
  };
  const baseUrl = 'https://api.anthropic.com/v1';
  const unnamed = await serve(t, gpt6, { baseUrl, model: undefined }, { '/v1/models': list });
  await failsWith(unnamed.judge(), 'model-needed', /It has: c0, .*c24$/);

  const { judge, posts } = await serve(t, (request) => whaleService(request), { baseUrl });
  await judge();
  const { authorization, 'x-api-key': key } = posts[0]!.headers;
  assert.deepEqual([authorization, key], [`Bearer ${KEY}`, undefined]);
});

test("Azure's filter on a prompt is a refusal", async (t) => {
  const { judge, write } = await serve(t, () =>
    failure(400, { code: 'content_filter', param: 'prompt', message: 'Filtered.' }),
  );
  assert.equal((await judge()).pTrue, null);
  assert.equal((await write()).ending, 'refused');
});

test('a hosted service with no default lists its living chat models', async (t) => {
  const data = [
    { id: 'a' },
    { id: 'old', shutdown_date: '2020-01-01' },
    { id: 'text-embedding-3' },
    { id: 'b' },
  ];
  const settings = { baseUrl: 'https://api.anthropic.com/v1', model: undefined };
  const { judge } = await serve(t, () => completion('True'), settings, { '/v1/models': { data } });
  await failsWith(judge(), 'model-needed', /--model\. It has: a, b$/);
});

test('Azure needs the name of a deployment', async (t) => {
  const settings = { baseUrl: 'https://mine.openai.azure.com/v1', model: undefined };
  const { judge } = await serve(
    t,
    () => completion('True'),
    settings,
    modelList('system', 'not-a-deployment'),
  );
  await failsWith(judge(), 'model-needed', /deployment/);
});
