import { execFileSync } from 'node:child_process';
import { createEmbeddedModel } from '../../src/models/embedded/embedded-model.js';
import { loadModel, type LoadedModel } from '../../src/models/embedded/loaded-model.js';
import { prefixFolder } from '../../src/models/store/folder.js';
import { never } from '../../test/fakes.js';

export const WARM_UP = 'The Danube flows into the Baltic Sea.';

export interface Setup {
  readonly model: string | undefined;
  readonly claims: readonly string[];
  readonly sentences: readonly string[];
}

export interface Ratio {
  readonly what: string;
  readonly against: string;
  readonly ours: number;
  readonly theirs: number;
  /** Default: seconds. */
  readonly unit?: string;
}

export async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** What a process and its children hold in memory. */
export function residentMegabytes(pid: number): number {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .reduce((sum, [own, parent, kilobytes]) => sum + ([own, parent].includes(pid) ? kilobytes / 1000 : 0), 0);
}

/** An embedded model in this process, not in a child. */
export async function loadHere(
  model: string | undefined,
  prefixes?: Parameters<typeof loadModel>[1],
): Promise<LoadedModel & { name: string }> {
  const embedded = createEmbeddedModel(model, {});
  const { name } = embedded;
  const [path, identity] = [await embedded.weightsPath(never), await embedded.identity(never)];
  embedded.dispose();
  return { name, ...(await loadModel({ name, path, identity, prefixFolder: prefixFolder() }, prefixes)) };
}
