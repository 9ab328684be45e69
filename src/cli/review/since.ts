import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { MaieuticError } from '../../core/errors.js';
import type { Range } from '../../core/places.js';
import { findFolderWith } from '../../system/paths.js';

/** Lines counted from 0, both included. Where lines were only removed, `last` is the line before `first`. */
interface Hunk {
  readonly first: number;
  readonly last: number;
}

/**
 * Tells whether a range touches a line that changed since the current branch left `ref`, committed or not.
 * A file that Git does not track is new as a whole.
 */
export async function changedSince(
  ref: string,
  paths: readonly string[],
  signal: AbortSignal,
): Promise<(path: string, range: Range) => boolean> {
  const hunks = new Map<string, Hunk[]>();
  for (const repository of new Set(paths.map(repositoryOf))) {
    const git = (...args: string[]): Promise<string> => runGit(repository, args, ref, signal);
    const base = (await git('merge-base', '--end-of-options', ref, 'HEAD')).trim();
    for (const file of (await git('ls-files', '-z')).split('\0')) hunks.set(join(repository, file), []);
    let current: Hunk[] = [];
    for (const [line, start, count = '1'] of (await git('diff', ...DIFF_OPTIONS, base, '--')).matchAll(
      HEADER,
    )) {
      if (start === undefined) hunks.set(join(repository, unquote(line.slice(4)).slice(2)), (current = []));
      else if (count === '0') current.push({ first: Number(start), last: Number(start) - 1 });
      else current.push({ first: Number(start) - 1, last: Number(start) + Number(count) - 2 });
    }
  }
  return (path, { start, end }) =>
    hunks.get(path)?.some(({ first, last }) => start.line <= last && end.line >= first) ?? true;
}

/** These override whatever the user's configuration says, and keep a changed line from looking like a header. */
const DIFF_OPTIONS = [
  '--unified=0',
  '--inter-hunk-context=0',
  '--find-renames',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--text',
  '--ignore-cr-at-eol',
  '--dst-prefix=b/',
  '--output-indicator-new=>',
  '--output-indicator-old=<',
];
const HEADER = /(?<=\n)(?:\+\+\+ [^\n]*|@@ -\S+ \+(\d+)(?:,(\d+))? @@)/g;

function repositoryOf(path: string): string {
  const repository = findFolderWith(dirname(path), ['.git']);
  if (repository) return repository;
  throw new MaieuticError('no-repository', `--since needs a Git repository, and ${path} is not in one.`);
}

async function runGit(cwd: string, args: string[], ref: string, signal: AbortSignal): Promise<string> {
  try {
    const options = { cwd, signal, maxBuffer: 2 ** 28 };
    return (await promisify(execFile)('git', ['-c', 'core.quotePath=false', ...args], options)).stdout;
  } catch (error) {
    const { stderr, code } = error as { stderr?: string; code?: unknown };
    const cause =
      code === 'ENOENT' ? 'git is not installed' : stderr?.trim() || 'it has no commit in common with HEAD';
    throw new MaieuticError(
      'git',
      `Cannot find what changed since "${ref}" (${cause}). Check the name; in CI, fetch the whole history (fetch-depth: 0).`,
    );
  }
}

/** Git ends a name that has a space with a tab, and quotes one that has a quote or a backslash. */
function unquote(name: string): string {
  const bare = name.replace(/\t$/, '');
  if (!bare.startsWith('"')) return bare;
  const controls: Record<string, string> = { t: '\t', n: '\n', r: '\r' };
  return bare
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, escape: string) =>
      escape.length === 3 ? String.fromCharCode(parseInt(escape, 8)) : (controls[escape] ?? escape),
    );
}
