import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import picomatch from 'picomatch';
import { isDocument, languageOf } from '../../documents/languages.js';
import { MaieuticError } from '../../core/errors.js';
import { portablePath } from '../../system/paths.js';
import { isIgnored, readRules, rulesAbove, type Rules } from './ignore-rules.js';
import type { Project } from './project.js';

export interface ListOptions {
  /** Without it, a folder that cannot be read rejects the whole listing. */
  readonly onUnreadable?: (folder: string, error: unknown) => void;
  readonly depth?: number;
}

/**
 * The files under `folder` that no .gitignore covers, absolute and in a fixed order.
 * Symbolic links are not followed, so nothing outside the folder is ever listed.
 */
export async function listFiles(
  folder: string,
  options: ListOptions = {},
  signal?: AbortSignal,
): Promise<string[]> {
  const files: string[] = [];
  const visit = async (current: string, inherited: readonly Rules[], depth: number): Promise<void> => {
    signal?.throwIfAborted();
    const entries = await readdir(current, { withFileTypes: true }).catch((error: unknown) => {
      (options.onUnreadable ?? refuseUnreadable)(current, error);
      return [];
    });
    const rules = [...inherited, ...(await readRules(current))];
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(current, entry.name);
      if (isIgnored(rules, path, entry.isDirectory())) continue;
      if (entry.isFile()) files.push(path);
      else if (entry.isDirectory() && depth > 1) await visit(path, rules, depth - 1);
    }
  };
  await visit(resolve(folder), await rulesAbove(resolve(folder)), options.depth ?? Infinity);
  return files;
}

/** What "review this folder" means: the listed files that the project includes and does not exclude. */
export async function listReviewable(
  project: Project,
  folder = project.root,
  signal?: AbortSignal,
): Promise<string[]> {
  const [isIncluded, isExcluded] = [includedBy(project), excludedBy(project)];
  return (await listFiles(folder, {}, signal)).filter((path) => isIncluded(path) && !isExcluded(path));
}

export function includedBy({ root, include }: Project): (path: string) => boolean {
  if (!include) return isDocument;
  const matches = matcher(root, include);
  return (path) => languageOf(path) !== undefined && matches(path);
}

export function excludedBy({ root, exclude }: Project): (path: string) => boolean {
  return matcher(root, exclude);
}

/** As in .gitignore, a glob with no slash matches at any depth, and one that matches a folder covers its content. */
function matcher(root: string, globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.flatMap((glob) => {
    const name = glob.replace(/\/$/, '');
    const pattern = name.includes('/') ? name.replace(/^\.?\//, '') : `**/${name}`;
    return [pattern, `${pattern}/**`];
  });
  const matches = picomatch(patterns, { dot: true });
  return (path) => matches(portablePath(root, path));
}

function refuseUnreadable(folder: string, error: unknown): never {
  throw new MaieuticError(
    'unreadable',
    `The folder ${folder} cannot be read (${(error as Error).message}). Check its permissions, or add it to .gitignore.`,
  );
}
