import { isManifest, readManifest, type Manifest } from './files/manifests.js';
import { PathTree } from './files/path-tree.js';
import type { ProjectIndex } from './files/project-index.js';
import { DeclarationTable } from './table/table.js';

/** A project, as one of its documents sees it. */
export interface Surroundings {
  readonly index: ProjectIndex;
  readonly table: DeclarationTable;
  readonly paths: PathTree;
  /** The document's own path from the root, with forward slashes. */
  readonly name: string;
  /** Those of the folders that hold the document come first, innermost first. */
  readonly manifests: readonly Manifest[];
  /** Whether there is anything at a path from the root. An ignored path may be built later, so it counts. */
  exists(name: string): Promise<boolean>;
  pause(): Promise<void>;
}

/** What is worked out once for all documents. It holds until a file changes. */
export class Codebase {
  private readonly paths: PathTree;
  private readonly table: DeclarationTable;
  private readonly manifests: Promise<Manifest[]>;

  constructor(
    private readonly index: ProjectIndex,
    paths: readonly string[],
    private readonly isUnlisted: (name: string) => Promise<boolean>,
  ) {
    this.paths = new PathTree(paths);
    this.table = new DeclarationTable(index, this.paths);
    const files = index.all().filter((file) => isManifest(file.name));
    this.manifests = Promise.all(files.map(readManifest));
  }

  async seenFrom(name: string, pause: () => Promise<void>): Promise<Surroundings> {
    const depthAround = ({ folder }: Manifest): number =>
      name.startsWith(folder) ? folder.split('/').length : 0;
    const manifests = (await this.manifests)
      .filter((manifest) => manifest.file.isProduct || depthAround(manifest) > 0)
      .sort((a, b) => depthAround(b) - depthAround(a) || Number(!!b.name) - Number(!!a.name));
    const { index, table, paths } = this;
    const exists = async (path: string): Promise<boolean> =>
      paths.has(path) || paths.hasFolder(path) || this.isUnlisted(path);
    return { index, table, paths, name, manifests, exists, pause };
  }
}
