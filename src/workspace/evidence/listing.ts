// Which files may give evidence, and how to tell that one has changed. Nothing here reads a file's text.
import { lstat, realpath, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { MaieuticError } from '../../core/errors.js';
import { createPause } from '../../core/pace.js';
import { isSecretPath } from '../../documents/secrets/files.js';
import { cacheFolder } from '../../models/store/folder.js';
import { isInside, portablePath } from '../../system/paths.js';
import { isZim } from '../lookup/settings.js';
import { listFiles } from '../project/files.js';
import { isIgnoredPath } from '../project/ignored/rules.js';
import type { LinkOptions } from './citations/web-works.js';

export interface EvidenceScope {
  readonly root: string | null;
  /** Files and folders that the user or the project file named. */
  readonly sources: readonly string[];
  /** Without it, nothing that a document cites is fetched. */
  readonly links?: LinkOptions;
  /** Takes the place of every listing, so that files which come and go meanwhile have no say. */
  readonly listed?: readonly Listed[];
}

export interface Listed {
  readonly path: string;
  readonly name: string;
  /** `named` is a source that was named by itself, rather than by its folder. */
  readonly kind: 'project' | 'source' | 'named';
}

/** What may be read, sources first: nothing ignored, and nothing that a symbolic link leads to. */
export async function listEvidence(
  { root, sources }: EvidenceScope,
  onUnreadable: (folder: string) => void,
  signal: AbortSignal,
): Promise<Listed[]> {
  const listed = new Map<string, Listed>();
  const pause = createPause(signal);
  const add = async (paths: readonly string[], base: string, kind: Listed['kind']): Promise<void> => {
    for (const path of paths) {
      await pause();
      const name = portablePath(root && isInside(root, path) ? root : base, path);
      if (!listed.has(path)) listed.set(path, { path, name, kind });
    }
  };
  for (const source of sources.filter((path) => !isZim(path)).map((path) => resolve(path))) {
    const real = await realpath(source).catch(() => refuse(source, 'it does not exist. Check its path'));
    const isFolder = (await stat(real)).isDirectory();
    if (isSecretPath(real, isFolder)) {
      refuse(source, 'files of this name hold secrets, and are never read. Name another source');
    }
    if (!isFolder) await add([source], dirname(source), 'named');
    else {
      const paths = await listFiles(source, { onUnreadable }, signal);
      if (paths.length === 0) refuse(source, 'it holds no file that is not ignored. Name another source');
      await add(paths, dirname(source), 'source');
    }
  }
  if (root) {
    // CI often keeps the cache in its checkout.
    const cache = cacheFolder();
    const isOwn = (path: string): boolean => isInside(cache, root) || !isInside(cache, path);
    await add((await listFiles(root, { onUnreadable }, signal)).filter(isOwn), root, 'project');
  }
  return [...listed.values()];
}

/**
 * Changes whenever the file does. Null where there is no longer a regular file.
 * Files that are written together have the same times, and keep them when one's folder takes the place of the other's.
 */
export async function stampOf({
  path,
  kind,
}: Omit<Listed, 'name'>): Promise<{ key: string; size: number } | null> {
  const stats = await (kind === 'named' ? stat(path) : lstat(path)).catch(() => null);
  return stats?.isFile()
    ? { key: `${stats.ino} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}`, size: stats.size }
    : null;
}

/** Whether a path that the listing lacks may be there all the same. */
export async function isUnlisted(root: string | null, path: string): Promise<boolean> {
  return (
    root === null || (await lstat(join(root, path)).then(Boolean, () => false)) || isIgnoredPath(root, path)
  );
}

export function refuse(path: string, reason: string): never {
  throw new MaieuticError('unreadable-source', `${path} cannot serve as evidence: ${reason}.`);
}
