import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { HistoryFiles } from '../../src/extension/checks/history-files.js';
import { parseReport } from '../../src/reasoning/report/schema.js';

const read = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
// An entry holds a report, whose own sample lies with the report's tests.
const sample = {
  ...read('test/extension/fixtures/check-1.json'),
  report: parseReport(readFileSync('test/reasoning/fixtures/report-1.json', 'utf8')),
};

function emptyFolder(t: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), 'maieutic-history-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('a version 1 entry is read, and a damaged or newer one costs only itself', async (t) => {
  const folder = emptyFolder(t);
  writeFileSync(join(folder, `${sample.id}.json`), JSON.stringify(sample));
  writeFileSync(join(folder, 'cut.json'), JSON.stringify(sample).slice(0, 200));
  writeFileSync(join(folder, 'newer.json'), JSON.stringify({ ...sample, version: 2 }));
  const { checks, unreadable } = await new HistoryFiles(folder).readAll();
  assert.deepEqual(checks, [sample]);
  assert.deepEqual(unreadable.sort(), [join(folder, 'cut.json'), join(folder, 'newer.json')]);
});

test('changes made in quick succession reach the disk in order', async (t) => {
  const folder = join(emptyFolder(t), 'history');
  const files = new HistoryFiles(folder);
  await Promise.all(Array.from({ length: 20 }, (_, checkedAt) => files.write({ ...sample, checkedAt })));
  assert.equal((await files.readAll()).checks[0]?.checkedAt, 19);
  await Promise.all([files.write(sample), files.remove(sample.id)]);
  assert.deepEqual(readdirSync(folder), []);
});
