import { existsSync, statSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { addAbortSignal } from 'node:stream';
import { isOfficeDocument, isUnreadDocument, languageOf, packedFormatOf } from '../../documents/languages.js';
import { refuseOversized } from '../../documents/limits.js';
import { isSecretPath } from '../../documents/secrets/files.js';
import type { Candidate, Reviewable } from '../../workspace/project/reviewable.js';
import { findProjectRoot, loadProject, type Project } from '../../workspace/project/project.js';
import { decodeText, readOfficeFile, readTextFile } from '../../workspace/text-file.js';
import { MaieuticError } from '../../core/errors.js';
import { portablePath } from '../../system/paths.js';

/** Its path is absolute. */
export interface Input extends Reviewable {
  /** What the output calls it. */
  readonly name: string;
  readonly project: Project | null;
  readonly language?: string;
  read(): Promise<string>;
}

/** Each file once, in the order of the arguments. An argument that matches nothing is an input that fails to read. */
export async function findInputs(
  args: readonly string[],
  stdinPath: string | undefined,
  signal: AbortSignal,
): Promise<Input[]> {
  const projects = new Projects();
  const inputs = new Map<string, Input>();
  for (const arg of args) {
    if (arg === '-') {
      const path = resolve(stdinPath ?? 'stdin');
      const project = stdinPath ? await projects.holding(dirname(path)) : null;
      const language = stdinPath ? undefined : 'markdown';
      inputs.set(path, {
        path,
        name: stdinPath ?? 'stdin',
        project,
        language,
        read: () => readStandardInput(signal),
      });
      continue;
    }
    const { folder, files } = await expand(arg, projects, signal);
    for (const { path, leftOut } of files) {
      // A link that its folder leaves out may be named as well.
      if (inputs.has(path) && (leftOut || !inputs.get(path)!.leftOut)) continue;
      const name = isAbsolute(arg) ? path : portablePath(process.cwd(), path);
      inputs.set(path, {
        path,
        name,
        leftOut,
        project: await projects.holding(dirname(path), folder),
        read: () => readInput(path, signal),
      });
    }
    if (files.every(({ leftOut }) => leftOut)) {
      inputs.set(arg, {
        path: resolve(arg),
        name: arg,
        project: null,
        read: () => Promise.reject(noMatch(arg)),
      });
    }
  }
  return [...inputs.values()];
}

/** A file that is named is always taken. Folders and globs leave out what is ignored or excluded. */
async function expand(
  arg: string,
  projects: Projects,
  signal: AbortSignal,
): Promise<{ folder?: string; files: Reviewable[] }> {
  const path = resolve(arg);
  const exists = arg !== '' && existsSync(path);
  if (exists && !statSync(path).isDirectory()) return { files: [{ path }] };

  const { listCandidates, selectedBy, excludedBy } = await import('../../workspace/project/reviewable.js');
  const glob = exists ? undefined : (await import('./glob.js')).parseGlob(arg);
  const folder = glob?.folder ?? path;
  if (!exists && !(glob && existsSync(folder))) return { files: [] };

  const filters = new Map<Project | null, (candidate: Candidate) => boolean>();
  const filterOf = (project: Project | null): ((candidate: Candidate) => boolean) => {
    const selection = project ?? { root: folder, exclude: [] };
    const isExcluded = excludedBy(selection);
    return glob ? (candidate) => !isExcluded(candidate.path) : selectedBy(selection);
  };
  const files: Reviewable[] = [];
  for (const candidate of await listCandidates(folder, glob?.depth, signal)) {
    const file = candidate.path;
    // A glob that ends in "*" is not asking for the images in a folder.
    const isWanted = !arg.endsWith('*') || languageOf(file) || isUnreadDocument(file);
    if (glob && !(glob.matches(file) && isWanted)) continue;
    const project = await projects.holding(dirname(file), folder);
    if (!filters.has(project)) filters.set(project, filterOf(project));
    if (filters.get(project)!(candidate)) files.push(candidate);
  }
  return { folder, files };
}

/** Loads each project once. */
class Projects {
  private readonly byRoot = new Map<string, Project>();

  async holding(folder: string, named?: string): Promise<Project | null> {
    const root = findProjectRoot(folder, [process.cwd(), ...(named ? [named] : [])]);
    if (root === null) return null;
    if (!this.byRoot.has(root)) this.byRoot.set(root, await loadProject(root));
    return this.byRoot.get(root)!;
  }
}

async function readInput(path: string, signal: AbortSignal): Promise<string> {
  if (isSecretPath(path)) throw holdsSecrets();
  return isOfficeDocument(path) ? readOfficeFile(path, packedFormatOf(path)!, signal) : readTextFile(path);
}

async function readStandardInput(signal: AbortSignal): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of addAbortSignal(signal, process.stdin) as AsyncIterable<Buffer>) {
    refuseOversized((size += chunk.length));
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}

function holdsSecrets(): MaieuticError {
  return new MaieuticError(
    'secret-file',
    'Files of this name hold secrets, and are never reviewed. If this one holds none, rename it.',
  );
}

function noMatch(arg: string): MaieuticError {
  const message =
    arg !== '' && existsSync(arg)
      ? 'This folder holds no documents that can be read and are not ignored or excluded. To review code comments, name the files or use a glob.'
      : 'No file matches this path. Check its spelling; a glob leaves out ignored and excluded files.';
  return new MaieuticError('no-match', message);
}
