import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';

/** The packages that are loaded with a module, leaving out what it imports only when needed. */
async function packagesLoadedBy(entry) {
  const { metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    loader: { '.css': 'empty' },
    outdir: 'unwritten',
    write: false,
    metafile: true,
  });
  const reached = new Set([entry]);
  for (const file of reached) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
      if (kind !== 'dynamic-import') reached.add(path);
  }
  return [...reached].filter((path) => /^(?:wink-|eld\b)/.test(path)).sort();
}

test('triage loads the tagger and the language detector', async () => {
  assert.deepEqual(await packagesLoadedBy('src/claims/triage.ts'), [
    'eld/extrasmall',
    'wink-eng-lite-web-model',
    'wink-nlp',
  ]);
});

for (const entry of [
  'src/cli/main.ts',
  'src/cli/review/run.ts',
  'src/extension/main.ts',
  'src/workspace/reader/worker.ts',
  'src/language/terms.ts',
  'webview/main.ts',
  'src/reasoning/report/argue.ts',
  'src/reasoning/report/schema.ts',
]) {
  test(`${entry} loads neither`, async () => {
    assert.deepEqual(await packagesLoadedBy(entry), []);
  });
}
