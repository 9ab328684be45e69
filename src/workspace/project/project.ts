import { existsSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { MaieuticError } from '../../core/errors.js';
import { RULE_NAMES, type RuleSettings } from '../../core/rules.js';
import { findFolderWith, isInside, portablePath } from '../../system/paths.js';
import { reviseFile } from '../../system/replace-file.js';
import type { ProjectSettings } from './schema.js';

export const PROJECT_FILE = '.maieutic.json';

export interface Project {
  readonly root: string;
  readonly include?: readonly string[];
  readonly exclude: readonly string[];
  /** Absolute, and inside the root. */
  readonly sources: readonly string[];
  readonly rules?: RuleSettings;
  readonly dismissed: ReadonlySet<string>;
}

/**
 * The project that holds `folder`, for every host: the nearest folder from it up that has a project file or is a
 * repository; failing that, a package; failing that, the first of `workplaces` that holds it.
 * Those are the working folder, the editor's open folder, or one that the user named.
 */
export function findProjectRoot(folder: string, workplaces: readonly string[] = []): string | null {
  // A repository of dotfiles, or a stray package.json, does not make the home folder everything's project.
  const isMeant = (root: string | null): boolean =>
    root !== null && (!isTooBroad(root) || workplaces.includes(root) || existsSync(join(root, PROJECT_FILE)));
  return (
    MARKS.map((names) => findFolderWith(folder, names)).find(isMeant) ??
    workplaces.find((root) => isInside(root, folder) && !isTooBroad(root)) ??
    null
  );
}

const MARKS = [
  [PROJECT_FILE, '.git'],
  ['package.json', 'pyproject.toml', 'Cargo.toml', 'go.mod', 'pom.xml'],
];

/** The home folder, or one above it. */
export function isTooBroad(folder: string): boolean {
  return isInside(folder, homedir());
}

/** A project with no project file has the defaults. */
export async function loadProject(root: string): Promise<Project> {
  const { include, exclude = [], sources = [], rules, dismissed } = await readSettings(root);
  return {
    root,
    include,
    exclude,
    sources: await Promise.all(sources.map((source) => resolveSource(root, source))),
    rules,
    dismissed: new Set(dismissed),
  };
}

/** Adds the key of a finding, or those of several, to the project file, which is created if need be. */
export function dismissFinding(root: string, keys: string | readonly string[]): Promise<void> {
  return reviseFile(join(root, PROJECT_FILE), async () => {
    let text = (await readText(root)) ?? NEW_FILE;
    const { dismissed } = await parseSettings(root, text);
    const known = new Set(dismissed);
    const added = [...new Set([keys].flat())].filter((key) => !known.has(key)).sort();
    const { withValue } = await import('../commented-json.js');
    if (!dismissed) return withValue(text, ['dismissed'], added);
    // In order, so that two branches seldom add their keys at the same line.
    for (const key of added.reverse())
      text = withValue(text, ['dismissed', dismissed.filter((other) => other < key).length], key, true);
    return text;
  });
}

/** Adds a file or folder of the project to its sources. */
export function addSource(root: string, path: string): Promise<void> {
  return reviseFile(join(root, PROJECT_FILE), async () => {
    const text = (await readText(root)) ?? NEW_FILE;
    const { sources } = await parseSettings(root, text);
    const source = portablePath(root, path) || '.';
    await resolveSource(root, source);
    if (sources?.some((known) => resolve(root, known) === path)) return text;
    const { withValue } = await import('../commented-json.js');
    return sources
      ? withValue(text, ['sources', sources.length], source, true)
      : withValue(text, ['sources'], [source]);
  });
}

const NEW_FILE = '{\n  "version": 1\n}\n';

async function readSettings(root: string): Promise<ProjectSettings> {
  const text = await readText(root);
  return text === undefined ? { version: 1 } : parseSettings(root, text);
}

async function readText(root: string): Promise<string | undefined> {
  const file = join(root, PROJECT_FILE);
  if (!existsSync(file)) return undefined;
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file));
  } catch (error) {
    throw invalid(root, `it cannot be read as JSON in UTF-8 (${(error as Error).message})`);
  }
}

async function parseSettings(root: string, text: string): Promise<ProjectSettings> {
  const { parseCommentedJson } = await import('../commented-json.js');
  const json = parseCommentedJson(text, (cause) => invalid(root, cause));
  const { projectSchema } = await import('./schema.js');
  const { data, error } = projectSchema.safeParse(json);
  if (data) return data;
  const faults = error.issues.map((issue) => {
    if (issue.path[0] === 'rules')
      return `"${issue.path.join('.')}": set any of ${RULE_NAMES.join(', ')} to "error", "warning", "note" or "off"`;
    if (issue.code === 'unrecognized_keys') {
      const known = Object.keys(projectSchema.shape).slice(1).join(', ');
      return `it has no setting "${issue.keys.join('", "')}" (it has ${known}; models and endpoints are the user's to choose)`;
    }
    if (issue.path[0] === 'version') return '"version" must be 1 (a higher one needs a newer Maieutic)';
    return `"${issue.path.join('.')}": ${issue.message}`;
  });
  throw invalid(root, faults.join('; '));
}

async function resolveSource(root: string, source: string): Promise<string> {
  const path = resolve(root, source);
  const outside = invalid(root, `the source "${source}" lies outside the project`);
  if (!isInside(root, path)) throw outside;
  if (!existsSync(path)) throw invalid(root, `the source "${source}" does not exist`);
  if (!isInside(await realpath(root), await realpath(path))) throw outside;
  return path;
}

function invalid(root: string, cause: string): MaieuticError {
  return new MaieuticError('invalid-project', `Correct ${join(root, PROJECT_FILE)}: ${cause}.`);
}
