import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Range } from '../../../core/places.js';
import { runGit } from '../../../system/git.js';
import { inScratchFolder } from './scratch.js';

/** From line `first` of the new text, counted from 0, `added` lines stand where `removed` lines stood. */
export interface Hunk {
  readonly first: number;
  readonly added: number;
  readonly removed: number;
}

/** These override whatever the user's configuration says. */
const OPTIONS = [
  '--unified=0',
  '--inter-hunk-context=0',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--text',
];
const HEADER = /\n@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g;

/** Git ends a line at LF alone, so it is given copies whose lines are those of a finding's range. */
export function hunksBetween(before: string, after: string, signal: AbortSignal): Promise<Hunk[]> {
  return inScratchFolder(async (folder) => {
    for (const [name, text] of Object.entries({ before, after }))
      await writeFile(join(folder, name), text.replace(/\r\n?|(?<![\r\n])$/g, '\n'));
    const diff = await runGit(folder, ['diff', '--no-index', ...OPTIONS, 'before', 'after'], {
      signal,
      env: { GIT_DIFF_OPTS: undefined },
    }).catch((error: { code?: unknown; stdout?: string }) => {
      if (error.code === 1 && error.stdout) return error.stdout;
      throw error;
    });
    return Array.from(diff.matchAll(HEADER), ([, removed = '1', start, added = '1']) => ({
      first: Number(start) - (added === '0' ? 0 : 1),
      added: Number(added),
      removed: Number(removed),
    }));
  });
}

/** Lines that were only removed touch a range that runs across their place. */
export function touches(hunks: readonly Hunk[], { start, end }: Range): boolean {
  return hunks.some(({ first, added }) => start.line < first + added && end.line >= first);
}

/** Where a line that did not change stood before. */
export function formerLine(hunks: readonly Hunk[], line: number): number {
  return hunks.reduce((at, { first, added, removed }) => (first <= line ? at + removed - added : at), line);
}
