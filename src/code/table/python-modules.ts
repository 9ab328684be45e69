import { posix } from 'node:path';
import { isProduct } from '../files/kinds.js';
import { foldersAbove, type PathTree } from '../files/path-tree.js';
import type { ProjectFile } from '../files/project-file.js';
import type { ProjectIndex } from '../files/project-index.js';

/** Which file each of the product's Python modules is in. */
export class PythonModules {
  private readonly files = new Map<string, ProjectFile>();
  private readonly modules = new Map<string, string>();

  constructor(
    index: ProjectIndex,
    private readonly paths: PathTree,
  ) {
    for (const file of index.all().filter(({ name }) => name.endsWith('.py'))) {
      const top = foldersAbove(file.name).findLast(
        (folder) => folder !== '.' && paths.has(`${folder}/__init__.py`),
      );
      const home = posix.dirname(top ?? file.name);
      if (!this.isInstalledFrom(home) || !isProduct(top ? `${top}/` : file.name)) continue;
      const module = posix
        .relative(home, file.name)
        .replace(/(?:\/__init__)?\.py$/, '')
        .replaceAll('/', '.');
      this.modules.set(file.name, module);
      if (!this.files.has(module) || file.name.length < this.files.get(module)!.name.length)
        this.files.set(module, file);
    }
  }

  /** A package that stands anywhere else is test data or a tool. */
  private isInstalledFrom(folder: string): boolean {
    const base = /(?:^|\/)(?:src|lib|python)$/.test(folder) ? posix.dirname(folder) : folder;
    return (
      base === '.' ||
      (isProduct(`${base}/`) &&
        this.paths.namesIn(base).some((name) => /^(?:pyproject\.toml|setup\.py)$/.test(name)))
    );
  }

  fileOf(module: string): ProjectFile | undefined {
    return this.files.get(module);
  }

  moduleOf(fileName: string): string | undefined {
    return this.modules.get(fileName);
  }

  /** The absolute name of a module that `file` imports. */
  resolve(written: string, file: ProjectFile): string {
    const dots = /^\.*/.exec(written)![0].length;
    if (dots === 0) return written;
    const parts = (this.moduleOf(file.name) ?? '').split('.');
    const kept = parts.slice(0, parts.length - dots + Number(isPackage(file)));
    return [...kept, written.slice(dots)].filter(Boolean).join('.');
  }

  /** The names of the modules in a package, compiled ones too. */
  namesBeside(file: ProjectFile): string[] {
    return isPackage(file)
      ? this.paths.namesIn(posix.dirname(file.name)).map((name) => name.replace(/\..*/, ''))
      : [];
  }

  hasFolder(file: ProjectFile, name: string): boolean {
    return isPackage(file) && this.paths.hasFolder(posix.join(posix.dirname(file.name), name));
  }
}

const isPackage = ({ name }: ProjectFile): boolean => name.endsWith('/__init__.py');
