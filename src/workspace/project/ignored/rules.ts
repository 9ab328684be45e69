import { existsSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { ignoredByGit, keptByGit } from './ask-git.js';
import { Patterns } from './patterns.js';

const NEVER_LISTED = new Set(['.git', '.hg', '.svn', 'node_modules', '.venv', '__pycache__']);

/** Tells which entries of one folder are ignored. */
export interface IgnoreRules {
  covers(path: string, isFolder: boolean): boolean | Promise<boolean>;
  inside(folder: string): Promise<IgnoreRules>;
}

export const isNeverListed = (path: string): boolean => NEVER_LISTED.has(basename(path));

/** Git's word where it has one. Somebody who names an ignored folder wants to see inside it. */
export async function ignoreRulesAt(folder: string, signal?: AbortSignal): Promise<IgnoreRules> {
  const [isKept, [isIgnored] = []] = await Promise.all([
    keptByGit(folder, signal),
    ignoredByGit(folder, [folder]),
  ]);
  if (!isKept || isIgnored) return withRepositories(await Patterns.at(folder), signal);
  const rules: IgnoreRules = {
    async covers(path, isFolder) {
      if (isKept(path)) return false;
      if (
        !isFolder ||
        (await access(path, constants.R_OK).then(
          () => true,
          () => false,
        ))
      )
        return true;
      // Git lists nothing of a folder that it cannot open, which must not pass for an ignored one.
      return (await ignoredByGit(folder, [path]))?.[0] ?? false;
    },
    inside: () => Promise.resolve(rules),
  };
  return withRepositories(rules, signal);
}

/** A repository inside a folder, such as a submodule, has rules of its own. */
function withRepositories(rules: IgnoreRules, signal?: AbortSignal): IgnoreRules {
  return {
    covers: (path, isFolder) => rules.covers(path, isFolder),
    inside: async (folder) =>
      existsSync(join(folder, '.git'))
        ? ignoreRulesAt(folder, signal)
        : withRepositories(await rules.inside(folder), signal),
  };
}

/** Whether a path from `root` is ignored. One that does not exist may come to be a file or a folder. */
export async function isIgnoredPath(root: string, name: string): Promise<boolean> {
  const path = join(root, name);
  const steps = name.split('/').map((_, at, all) => join(root, ...all.slice(0, at + 1)));
  if (steps.some(isNeverListed)) return true;
  const nested = steps.slice(0, -1).find((step) => existsSync(join(step, '.git')));
  if (nested) {
    const parts = name.split('/');
    const depth = steps.indexOf(nested) + 1;
    return (
      (await isIgnoredPath(root, parts.slice(0, depth).join('/'))) ||
      isIgnoredPath(nested, parts.slice(depth).join('/'))
    );
  }
  const asked = existsSync(path) ? [path] : [path, join(path, 'any')];
  const [isRootIgnored, ...answers] = (await ignoredByGit(root, [root, ...asked])) ?? [];
  if (isRootIgnored === false) return answers.includes(true);
  let patterns = await Patterns.at(root);
  for (const step of steps) {
    if (patterns.covers(step, true)) return true;
    patterns = await patterns.inside(step);
  }
  return false;
}
