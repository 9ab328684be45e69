import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Ticks } from '../../src/extension/draft/ticks.js';
import { holds, place } from '../../src/extension/follow/basis.js';
import { Desk } from './desk.js';

const DRAFT = '/p/draft.md';

async function opened(t) {
  const folder = mkdtempSync(join(tmpdir(), 'maieutic-ticks-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'verified.json');
  copyFileSync('test/extension/fixtures/verified-1.json', file);
  const windows = [0, 1].map(() => new Ticks(file, () => undefined));
  for (const ticks of windows) await ticks.load();
  return { file, windows };
}

test('a version 1 tick is read, and still finds its sentence', async (t) => {
  const [tick] = (await opened(t)).windows[0].in(DRAFT);
  const text = 'Paris is large. The Eiffel Tower is tall. It stands in Paris.';
  const version = await new Desk({ [DRAFT]: text }).texts.read(DRAFT);
  const placed = await place(tick.basis, version, async () => undefined);
  assert.deepEqual([tick.note, holds(placed), version.quote(placed.span)], ['Seen it.', true, tick.text]);
});

test('two windows keep each other’s ticks, and a newer file is never written over', async (t) => {
  const { file, windows } = await opened(t);
  const [tick] = windows[0].in(DRAFT);
  await Promise.all(windows.map((ticks, at) => ticks.set({ ...tick, id: randomUUID(), note: `${at}` })));
  await windows[0].remove(tick);
  await windows[0].move({ from: '/p', to: '/q' });
  assert.deepEqual(
    windows[0]
      .in('/q/draft.md')
      .map(({ note }) => note)
      .sort(),
    ['0', '1'],
  );
  writeFileSync(file, '{"version":2}');
  await assert.rejects(windows[1].set(tick), /newer Maieutic/);
  assert.equal(readFileSync(file, 'utf8'), '{"version":2}');
});
