import { dirname, join } from 'node:path';
import { runGit } from '../../../system/git.js';
import { findFolderWith, portablePath } from '../../../system/paths.js';

// Each answer is undefined where Git has none: outside a repository, in one that it refuses, or where it is missing.

/** Whether a file or folder under `folder` is tracked, or is new and not ignored. */
export async function keptByGit(
  folder: string,
  signal?: AbortSignal,
): Promise<((path: string) => boolean) | undefined> {
  if (!findFolderWith(folder, ['.git'])) return undefined;
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const output = await runGit(folder, listing, { signal }).catch(() => signal?.throwIfAborted());
  if (output === undefined) return undefined;
  const kept = new Set<string>([spelling(folder)]);
  for (const name of output.split('\0').filter(Boolean)) {
    let path = spelling(join(folder, name.replace(/\/$/, '')));
    for (; !kept.has(path); path = dirname(path)) kept.add(path);
  }
  return (path) => kept.has(spelling(path));
}

/** Which of `paths` Git ignores. They lie in the repository that holds `folder`, and need not exist. */
export async function ignoredByGit(folder: string, paths: readonly string[]): Promise<boolean[] | undefined> {
  const repository = findFolderWith(folder, ['.git']);
  if (!repository) return undefined;
  // The dot keeps a name that starts with a colon from being read as an instruction.
  const names = paths.map((path) => `./${portablePath(repository, path)}`);
  const input = names.filter((name) => name !== './').join('\0');
  if (input === '') return names.map(() => false);
  const output = await runGit(repository, ['check-ignore', '-z', '--stdin'], { input }).catch(
    ({ code }: { code?: unknown }) => (code === NONE_IGNORED ? '' : undefined),
  );
  const ignored = output?.split('\0');
  return ignored && names.map((name) => ignored.includes(name));
}

const NONE_IGNORED = 1;

/** On macOS and Windows, Git may spell a name with other capitals or accents than the disk does. */
const spelling = (path: string): string =>
  process.platform === 'linux' ? path : path.normalize().toLowerCase();
