import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import manifest from '../../package.json';
import { METHODS } from '../../src/reasoning/report/report.js';

const { commands, configuration } = manifest.contributes;
const manual = readFileSync('docs/editor.md', 'utf8');
const source = readdirSync('src/extension', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => readFileSync(join('src/extension', file), 'utf8'))
  .join('\n');

test('every declared command is registered, and has a row in the manual', () => {
  for (const { command, title } of commands) {
    assert.match(source, new RegExp(`registerCommand\\(\\s*'${command}'`));
    assert.ok(manual.includes(`| ${title} `), title);
  }
});

test('every setting has a row in the manual, and a workspace cannot set one about models', () => {
  for (const [name, { scope }] of Object.entries(configuration.properties)) {
    assert.ok(manual.includes(`| \`${name}\``), name);
    if (name.startsWith('maieutic.model.')) assert.equal(scope, 'machine', name);
  }
  assert.deepEqual(configuration.properties['maieutic.method'].enum, METHODS);
});
