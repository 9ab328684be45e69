import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ProjectFile } from '../../src/code/files/project-file.js';
import { ProjectIndex } from '../../src/code/files/project-index.js';

const code = (name: string, text: string) => new ProjectFile(`/p/${name}`, name, text, false);
const goOn = async () => undefined;

test('a long file is read between pauses, with no word cut and its older version in place', async () => {
  const index = new ProjectIndex();
  await index.add(code('a.ts', 'dropped kept'), goOn);
  const names = ['kept', ...Array.from({ length: 20_000 }, (_, number) => `name_${number}_end`)];
  const seen: string[] = [];
  await index.add(code('a.ts', names.join(' ')), async () => void seen.push(index.names().join()));
  assert.ok(seen.length > 10);
  assert.deepEqual(new Set(seen), new Set(['dropped,kept']));
  assert.deepEqual(new Set(index.names()), new Set(names));
  assert.equal(index.characters, names.join(' ').length);
});

test('a word stays while any file has it, whatever is added or removed meanwhile', async () => {
  const index = new ProjectIndex();
  const long = `walrus ${'. '.repeat(20_000)}`;
  await index.add(code('a.ts', 'walrus'), goOn);
  let pauses = 0;
  await Promise.all([
    index.add(code('b.ts', long), async () => (++pauses === 2 ? index.remove('/p/a.ts') : undefined)),
    index.add(code('c.ts', long), goOn),
  ]);
  assert.equal(index.fileAt('/p/a.ts'), undefined);
  index.remove('/p/c.ts');
  assert.ok(index.hasName('walrus') && index.codeHolds('walrus'));
  index.remove('/p/b.ts');
  assert.deepEqual([index.names(), index.codeHolds('walrus')], [[], false]);
});
