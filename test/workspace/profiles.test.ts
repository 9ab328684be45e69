import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createEngine } from '../../src/workspace/engine/engine.js';
import { fakeModels, never, usage } from '../fakes.js';
import { isCalibrated, loadProfile, saveProfile } from '../../src/workspace/engine/profiles.js';
import { EARLIER_MODEL } from '../../src/models/embedded/catalog.js';
import { folderWith } from '../folder.js';
import { setEnv } from '../services/serve.js';
import sample from './fixtures/profile-v1.json';

const upgraded = { ...sample.profile, briefBias: 0, briefBelief: 0, detailDamping: 0 };
const FILE = 'profiles/62c66a7a5dd70c31.json';

test('a profile of version 1 is found by the name of its model', (t) => {
  setEnv(t, { MAIEUTIC_CACHE: folderWith(t, { [FILE]: JSON.stringify(sample) }) });
  assert.deepEqual(loadProfile(sample.model), { profile: upgraded, isStale: true });
});

test('a profile that was fitted with another verifier is used, and the report says to fit it again', async (t) => {
  setEnv(t, { MAIEUTIC_CACHE: folderWith(t, { [FILE]: JSON.stringify(sample) }) });
  const { language } = fakeModels({
    name: sample.model,
    write: async () => ({ text: '', ending: 'refused', usage }),
  });
  const engine = createEngine({ cache: false }, { language: { ...language, identity: async () => 'fake' } });
  t.after(engine.dispose);
  const stale = await engine.check({ claim: 'Whales are fish.' }, {}, never);
  assert.deepEqual(stale.profile, upgraded);
  assert.match(stale.notices.join(), /another verifier.*calibrate/);
  await saveProfile(sample.model, sample.profile);
  assert.doesNotMatch(
    (await engine.check({ claim: 'Whales are fish.' }, {}, never)).notices.join(),
    /calibrate/,
  );
});

test('a model counts as calibrated with a profile that ships, or that was fitted with this verifier', async (t) => {
  setEnv(t, { MAIEUTIC_CACHE: folderWith(t, { [FILE]: JSON.stringify(sample) }) });
  assert.deepEqual([EARLIER_MODEL.name, sample.model, 'another'].map(isCalibrated), [true, false, false]);
  await saveProfile(sample.model, upgraded);
  assert.ok(isCalibrated(sample.model));
});

test('a newer profile is refused', (t) => {
  setEnv(t, { MAIEUTIC_CACHE: folderWith(t, { [FILE]: JSON.stringify({ ...sample, version: 2 }) }) });
  assert.throws(() => loadProfile(sample.model), { code: 'bad-profile' });
});
