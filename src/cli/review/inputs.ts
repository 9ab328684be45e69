import { existsSync, statSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { addAbortSignal } from 'node:stream';
import { isDocument, languageOf } from '../../documents/languages.js';
import { refuseOversized } from '../../documents/limits.js';
import { findProjectRoot, loadProject, type Project } from '../../workspace/project/project.js';
import { decodeText, readTextFile } from '../../system/text-file.js';
import { MaieuticError } from '../../core/errors.js';
import { portablePath } from '../../system/paths.js';

export interface Input {
  /** Absolute. */
  readonly path: string;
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
    const { folder, paths } = await expand(arg, projects, signal);
    for (const path of paths.filter((found) => !inputs.has(found))) {
      const name = isAbsolute(arg) ? path : portablePath(process.cwd(), path);
      inputs.set(path, {
        path,
        name,
        project: await projects.holding(dirname(path), folder),
        read: () => readTextFile(path),
      });
    }
    if (paths.length === 0) {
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

/** A file that is named is always reviewed. Folders and globs leave out what is ignored or excluded. */
async function expand(
  arg: string,
  projects: Projects,
  signal: AbortSignal,
): Promise<{ folder?: string; paths: string[] }> {
  const path = resolve(arg);
  const exists = arg !== '' && existsSync(path);
  if (exists && !statSync(path).isDirectory()) return { paths: [path] };

  const { listFiles, includedBy, excludedBy } = await import('../../workspace/project/files.js');
  const glob = exists ? undefined : (await import('./glob.js')).parseGlob(arg);
  const folder = glob?.folder ?? path;
  if (!exists && !(glob && existsSync(folder))) return { paths: [] };

  const filters = new Map<Project | null, (file: string) => boolean>([
    [null, glob ? () => true : isDocument],
  ]);
  const paths: string[] = [];
  for (const file of await listFiles(folder, { depth: glob?.depth }, signal)) {
    // A glob that ends in "*" is not asking for the images in a folder.
    if (glob && (!glob.matches(file) || (arg.endsWith('*') && !languageOf(file)))) continue;
    const project = await projects.holding(dirname(file), folder);
    if (project && !filters.has(project)) {
      const [isIncluded, isExcluded] = [includedBy(project), excludedBy(project)];
      filters.set(project, (listed) => (glob !== undefined || isIncluded(listed)) && !isExcluded(listed));
    }
    if (filters.get(project)!(file)) paths.push(file);
  }
  return { folder, paths };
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

async function readStandardInput(signal: AbortSignal): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of addAbortSignal(signal, process.stdin) as AsyncIterable<Buffer>) {
    refuseOversized((size += chunk.length));
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}

function noMatch(arg: string): MaieuticError {
  const message =
    arg !== '' && existsSync(arg)
      ? 'This folder holds no documents that are not ignored or excluded. To review code comments, name the files or use a glob.'
      : 'No file matches this path. Check its spelling; a glob leaves out ignored and excluded files.';
  return new MaieuticError('no-match', message);
}
