import assert from 'node:assert/strict';
import { test } from 'node:test';
import { never } from '../fakes.js';
import { projectWith, quotesOf } from '../evidence/project.js';

const entries = (...names) => names.map((name) => `### \`${name}\`\n\nDefaults to \`"other"\`.\n\n`).join('');

test('a secret gives no finding and no fix, however the code comes by it', async (t) => {
  const { check } = projectWith(t, {
    'a.js': `import { DEFAULT_LOGIN } from './b.js';
      const DEFAULT_PHRASE = 'sesame';
      export function connect({ mailPass = DEFAULT_PHRASE, adminPassword = DEFAULT_LOGIN, brokerUrl = 'amqp://a:sesame@h',
        hostName = 'kiln' } = {}) {}
      export const forge = process.env.FORGE_TOKEN || 'sesame';`,
    'b.js': `export const DEFAULT_LOGIN = 'sesame';`,
  });
  const names = [
    'mailPass',
    'adminPassword',
    'brokerUrl',
    'forge',
    'DEFAULT_PHRASE',
    'DEFAULT_LOGIN',
    'hostName',
  ];
  const { findings } = await check(entries(...names));
  assert.deepEqual(
    findings.map(({ fix }) => fix?.text),
    ['kiln'],
  );
});

test('a setting beside a secret is still checked, and quoted without it', async (t) => {
  for (const secret of ['"sesame"', '73512']) {
    const { check } = projectWith(t, {
      'config.toml': `[defaults]\ndb = { port = 5432, password = ${secret} }\n`,
    });
    const { findings } = await check('### `port`\n\nDefaults to `3306`.');
    assert.equal(findings[0]?.fix?.text, '5432');
    assert.doesNotMatch(JSON.stringify(findings), /sesame|73512/);
  }
});

test('a passage from a named file of settings has its entries, without the secret', async (t) => {
  const ini = '[database]\ndatabase host = kiln\npassword = sesame\ndatabase port = 5432\n';
  const { evidence } = projectWith(t, { 'app.ini': ini }, ['app.ini']);
  const found = JSON.stringify(
    quotesOf(await evidence.search('The database port and password are 80.', undefined, never)),
  );
  assert.match(found, /5432/);
  assert.doesNotMatch(found, /sesame|▒/);
});

test('a name under a mask is not reported missing, and is never offered as a fix', async (t) => {
  const { check } = projectWith(t, {
    'a.js': `export const closeToken = 'end_of_stream'; export const password = 'open_sesame_now';`,
  });
  assert.deepEqual((await check('Send `end_of_stream` last.')).findings, []);
  assert.doesNotMatch(JSON.stringify(await check('Call `open_sesame_nov()` first.')), /sesame_now/);
});
