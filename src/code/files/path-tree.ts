import { posix } from 'node:path';
import { addTo } from '../../core/multimap.js';

/** The paths of all of a project's files, read or not, from its root and with forward slashes. */
export class PathTree {
  private readonly files: ReadonlySet<string>;
  private readonly byFolder = new Map<string, string[]>();
  private readonly byName = new Map<string, string[]>();

  constructor(readonly all: readonly string[]) {
    this.files = new Set(all);
    for (const path of all) {
      const [folder, name] = [posix.dirname(path), posix.basename(path)];
      for (let up = folder; !this.byFolder.has(up); up = posix.dirname(up)) this.byFolder.set(up, []);
      this.byFolder.get(folder)!.push(name);
      addTo(this.byName, name, path);
    }
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  hasFolder(path: string): boolean {
    return this.byFolder.has(path);
  }

  /** The names of the files directly in a folder. */
  namesIn(folder: string): readonly string[] {
    return this.byFolder.get(folder) ?? [];
  }

  endingIn(tail: string): string[] {
    return (this.byName.get(posix.basename(tail)) ?? []).filter((path) => `/${path}`.endsWith(`/${tail}`));
  }
}

/** The folders that hold a path, innermost first; the root is ".". */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
