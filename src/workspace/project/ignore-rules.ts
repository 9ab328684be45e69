import ignore, { type Ignore } from 'ignore';
import { lstat, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { findFolderWith, isInside, portablePath } from '../../system/paths.js';

const NEVER_LISTED = new Set(['.git', '.hg', '.svn', 'node_modules', '.venv', '__pycache__']);

export interface Rules {
  readonly folder: string;
  readonly patterns: Ignore;
}

/** Whether a .gitignore covers a path from `root`, which need not exist. */
export async function isIgnoredPath(root: string, path: string): Promise<boolean> {
  const rules = await rulesAbove(root);
  let current = root;
  for (const name of path.split('/')) {
    rules.push(...(await readRules(current)));
    current = join(current, name);
    if (isIgnored(rules, current, true)) return true;
  }
  return false;
}

export function isIgnored(rules: readonly Rules[], path: string, isFolder: boolean): boolean {
  return NEVER_LISTED.has(basename(path)) || isCovered(rules, path, isFolder);
}

/** Somebody who names an ignored folder wants to see inside it, so then the rules above it do not count. */
export async function rulesAbove(folder: string): Promise<Rules[]> {
  const repository = findFolderWith(folder, ['.git']);
  const rules: Rules[] = [];
  for (let current = folder; repository && current !== repository && isInside(repository, current);) {
    current = dirname(current);
    rules.unshift(...(await readRules(current)));
  }
  return isCovered(rules, folder, true) ? [] : rules;
}

/** A repository's own exclusions come first, so that its .gitignore overrides them, as in Git. */
export async function readRules(folder: string): Promise<Rules[]> {
  const rules: Rules[] = [];
  for (const file of ['.git/info/exclude', '.gitignore'].map((name) => join(folder, name))) {
    if (!(await lstat(file).catch(() => undefined))?.isFile()) continue;
    const patterns = ignore({ ignorecase: false, allowRelativePaths: true });
    rules.push({ folder, patterns: patterns.add(new TextDecoder().decode(await readFile(file))) });
  }
  return rules;
}

/** The nearest .gitignore that speaks of the path decides. */
function isCovered(rules: readonly Rules[], path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of rules.toReversed()) {
    const { ignored, unignored } = patterns.test(portablePath(folder, path) + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}
