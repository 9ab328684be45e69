import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { MaieuticError } from '../../core/errors.js';
import { ignoreRulesAt, isNeverListed, type IgnoreRules } from './ignored/rules.js';

export interface ListOptions {
  /** Without it, a folder that cannot be read rejects the whole listing. */
  readonly onUnreadable?: (folder: string, error: unknown) => void;
  /** Told of each symbolic link that is not ignored. */
  readonly onLink?: (path: string) => void;
  readonly depth?: number;
}

/**
 * The files under `folder` that are not ignored, absolute and in a fixed order.
 * Symbolic links are not followed, so nothing outside the folder is ever listed.
 */
export async function listFiles(
  folder: string,
  options: ListOptions = {},
  signal?: AbortSignal,
): Promise<string[]> {
  const files: string[] = [];
  const visit = async (current: string, rules: IgnoreRules, depth: number): Promise<void> => {
    signal?.throwIfAborted();
    const entries = await readdir(current, { withFileTypes: true }).catch((error: unknown) => {
      (options.onUnreadable ?? refuseUnreadable)(current, error);
      return [];
    });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(current, entry.name);
      if (isNeverListed(path) || (await rules.covers(path, entry.isDirectory()))) continue;
      if (entry.isFile()) files.push(path);
      else if (entry.isSymbolicLink()) options.onLink?.(path);
      else if (entry.isDirectory() && depth > 1) await visit(path, await rules.inside(path), depth - 1);
    }
  };
  await visit(resolve(folder), await ignoreRulesAt(resolve(folder), signal), options.depth ?? Infinity);
  return files;
}

function refuseUnreadable(folder: string, error: unknown): never {
  throw new MaieuticError(
    'unreadable',
    `The folder ${folder} cannot be read (${(error as Error).message}). Check its permissions, or add it to .gitignore.`,
  );
}
