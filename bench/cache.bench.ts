// What the cache adds to the verifier: 100,000 pairs, as claims of 20 statements that are compared in all orders.
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AnswerStore } from '../src/models/cache/answer-store.js';
import { cachedVerifier } from '../src/models/cache/cached-verifier.js';
import type { Pair } from '../src/core/ports.js';
import { never } from '../test/fakes.js';

const CLAIMS = 250;
const STATEMENTS = 20;

export async function run(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'maieutic-bench-'));
  for (const pass of ['empty cache', 'filled cache']) {
    let scored = 0;
    const relate = async (pairs: readonly Pair[]) =>
      pairs.map(() => ({ entail: 1 / (++scored + 2), neutral: 1 / 3, contradict: 1 / 7 }));
    const verifier = cachedVerifier({ name: '', identity: async () => '', relate }, new AnswerStore(folder));
    const before = process.cpuUsage();
    for (let claim = 0; claim < CLAIMS; claim++) {
      const texts = Array.from(
        { length: STATEMENTS },
        (_, index) => `Statement ${index} about claim ${claim}.`,
      );
      await verifier.relate(
        texts.flatMap((premise) => texts.map((hypothesis) => ({ premise, hypothesis }))),
        never,
      );
    }
    const { user, system } = process.cpuUsage(before);
    const each = (user + system) / (CLAIMS * STATEMENTS ** 2);
    console.log(`${pass}: ${scored} pairs scored, ${each.toFixed(0)} µs of processor time a pair`);
  }
  const files = readdirSync(join(folder, 'v1')).map((name) => statSync(join(folder, 'v1', name)).size);
  console.log(`${files.length} files, ${(files.reduce((sum, size) => sum + size) / 1e6).toFixed(1)} MB`);
  rmSync(folder, { recursive: true });
}
