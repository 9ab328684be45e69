import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** It has a name to ask for, so that every prompt's prefix gets stored. */
export const WARM_UP = 'The Danube flows into the Baltic Sea.';

export interface Setup {
  readonly release: string | undefined;
  readonly claims: readonly string[];
  /** Mostly true. */
  readonly page: readonly { readonly text: string; readonly label: boolean }[];
  /** Claims whose answers the accuracy benchmark leaves in the cache. */
  readonly familiar: readonly string[];
}

/** How to start this checkout's command, or a release's. */
export function programOf(release?: string): { cli: string; env: Record<string, string> } {
  const env = { ...process.env, ...(release && { MAIEUTIC_CACHE: resolve(release, '.cache') }) };
  // Extra certificates slow every start of Node, the baseline's too, which would flatter the ratios.
  delete env.NODE_EXTRA_CA_CERTS;
  return { cli: resolve(release ?? '', 'dist/cli.js'), env };
}

export const asDocument = (sentences: readonly string[]): string => `${sentences.join('\n\n')}\n`;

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

export async function inScratchFolder<Result>(
  files: Record<string, string>,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'maieutic-speed-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return use(folder).finally(() => rmSync(folder, { recursive: true }));
}
