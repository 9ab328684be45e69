// A service that answers with HTTP 200 and nothing of use, and later recovers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AnswerStore, digest, shardOf } from '../../src/models/cache/answer-store.js';
import { cachedLanguageModel } from '../../src/models/cache/cached-language-model.js';
import { negationPrompt } from '../../src/reasoning/tree/prompts.js';
import { never } from '../fakes.js';
import { folderWith } from '../folder.js';
import { FISH, serve } from './serve.js';
import { completion, failure, whaleService, type Sent } from './stand-in.js';

const NEGATION = { prompt: negationPrompt('Whales are fish.'), maxTokens: 40, temperature: 0, seed: 0 };

const OUTAGES: Record<string, Sent> = {
  'empty replies': completion(''),
  'replies with no word in them': completion('...'),
  'replies that are all thinking': completion('<think>Well', { finish_reason: 'length' }),
  'filtered replies': completion(null, { finish_reason: 'content_filter' }),
  'filtered prompts': failure(400, { code: 'content_filter', message: 'Filtered.' }),
  refusals: completion("I'm sorry, but I can't help with that."),
};
for (const [name, outage] of Object.entries(OUTAGES)) {
  test(`after ${name} the service is asked again, and only its real answers are kept`, async (t) => {
    let down = true;
    const service = await serve(t, (request) => (down ? outage : whaleService(request)));
    const model = cachedLanguageModel(service.model, new AnswerStore(folderWith(t, {})));
    const ask = () => Promise.all([model.judge(FISH, never), model.write(NEGATION, never)]);
    assert.equal((await ask())[0].pTrue, null);

    down = false;
    const [{ pTrue, source }, { text }] = await ask();
    assert.deepEqual([pTrue! < 0.1, source], [true, 'token-probabilities']);
    assert.match(text, /not fish/);
    const sent = service.posts.length;
    await ask();
    assert.equal(service.posts.length, sent);
  });
}

test('an outage does not make a model that states its confidence vote ever after', async (t) => {
  let down = true;
  const { judge } = await serve(t, (request) => (down ? completion('') : whaleService(request)), {
    baseUrl: 'https://api.groq.com',
  });
  for (let claim = 0; claim < 4; claim++) await judge();
  down = false;
  assert.equal((await judge()).source, 'stated-confidence');
});

test('replies with no answer that version 0.1.0 stored are asked for again', async (t) => {
  const service = await serve(t, (request) => whaleService(request));
  const store = new AnswerStore(folderWith(t, {}));
  const plant = (request: unknown[], answer: object) => {
    const key = digest([`chat-1 ${service.baseUrl} m`, ...request]);
    return store.write(shardOf(key), [[key, answer]]);
  };
  const model = cachedLanguageModel(service.model, store);
  const writing = ['write', NEGATION.prompt, 40, 0, 0];

  await plant(['judge', FISH], { pTrue: 0.25, source: 'votes' });
  await plant(writing, { text: 'Stored.', ending: 'complete' });
  assert.equal((await model.judge(FISH, never)).pTrue, 0.25);
  assert.equal((await model.write(NEGATION, never)).text, 'Stored.');

  await plant(['judge', FISH], { pTrue: null, source: 'votes' });
  assert.equal((await model.judge(FISH, never)).source, 'token-probabilities');
  for (const ending of ['complete', 'truncated', 'refused']) {
    await plant(writing, { text: '', ending });
    assert.match((await model.write(NEGATION, never)).text, /not fish/);
  }
});
