import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadProfile } from '../../src/workspace/engine/profiles.js';
import { folderWith } from '../folder.js';
import { setEnv } from '../services/serve.js';
import sample from './fixtures/profile-v1.json';

const FILE = 'profiles/62c66a7a5dd70c31.json';

test('a profile of version 1 is found by the name of its model', (t) => {
  setEnv(t, { MAIEUTIC_CACHE: folderWith(t, { [FILE]: JSON.stringify(sample) }) });
  assert.deepEqual(loadProfile(sample.model), sample.profile);
});

test('a newer profile is refused', (t) => {
  setEnv(t, { MAIEUTIC_CACHE: folderWith(t, { [FILE]: JSON.stringify({ ...sample, version: 2 }) }) });
  assert.throws(() => loadProfile(sample.model), { code: 'bad-profile' });
});
