import assert from 'node:assert/strict';
import { mkdtemp, readdir, readFile, rm, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import type { LlamaContextSequence, Token } from 'node-llama-cpp';
import { PrefixStates } from '../../src/models/embedded/prefix-states.js';

/** Restores a one-token prefix into a fresh sequence whose state is just its tokens. Gives the tokens evaluated. */
function restore(states: PrefixStates, token: number): Promise<number> {
  let held: number[] = [];
  const sequence = {
    context: {},
    model: { llama: {} },
    compareContextTokens: ([first]: number[]) => ({ firstDifferentIndex: Number(held[0] === first) }),
    adaptStateToTokens: async () => undefined,
    clearHistory: async () => (held = []),
    evaluateWithoutGeneratingNewTokens: async (tokens: number[]) => held.push(...tokens),
    loadStateFromFile: async (path: string) => (held = JSON.parse(await readFile(path, 'utf8'))),
    saveStateToFile: (path: string) => writeFile(path, JSON.stringify(held)),
  };
  return states.restore(
    sequence as unknown as LlamaContextSequence,
    { prefix: [token as Token], lead: [] },
    [],
    new AbortController().signal,
  );
}

async function emptyFolder(t: TestContext): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'maieutic-prefixes-'));
  t.after(() => rm(folder, { recursive: true }));
  return folder;
}

test('past the limit, the least recently used state goes', async (t) => {
  const folder = await emptyFolder(t);
  const states = new PrefixStates(folder, 'model', '[1][2]'.length);
  for (const token of [1, 2]) await restore(states, token);
  for (const name of await readdir(folder)) await utimes(join(folder, name), 1000, 1000);
  const evaluated = [];
  for (const token of [1, 3, 1, 2]) evaluated.push(await restore(states, token));
  assert.deepEqual(evaluated, [0, 1, 0, 1]);
  assert.equal((await readdir(folder)).length, 2);
});

test("one model never gets another's state, and a folder that cannot be written only costs time", async (t) => {
  const folder = await emptyFolder(t);
  await restore(new PrefixStates(folder, 'one'), 1);
  assert.equal(await restore(new PrefixStates(folder, 'other'), 1), 1);
  await writeFile(join(folder, 'file'), '');
  assert.equal(await restore(new PrefixStates(join(folder, 'file'), 'one'), 1), 1);
});
