import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { parse } from 'yaml';

test('the release workflow installs the build tools before it packs', () => {
  const { jobs } = parse(readFileSync('.github/workflows/release.yml', 'utf8'));
  const commands: string[] = jobs.npm.steps.map(({ run }: { run?: string }) => run ?? '');
  const position = (command: string) => commands.findIndex((run) => run.startsWith(command));
  assert.ok(position('npm ci') >= 0 && position('npm ci') < position('npm pack'));
});
