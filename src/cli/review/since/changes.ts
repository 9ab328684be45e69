import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { MaieuticError } from '../../../core/errors.js';
import type { Range } from '../../../core/places.js';
import type { ProseDocument } from '../../../documents/document.js';
import { findFolderWith } from '../../../system/paths.js';
import { Base } from './base.js';
import { hunksBetween, touches, type Hunk } from './hunks.js';

/** What a document was. */
export interface Former {
  /** Set where the file has moved since. */
  readonly movedFrom?: string;
  readonly text: string;
  readonly hunks: readonly Hunk[];
}

/** What changed since the current branch left a ref, committed or not. */
export class Changes {
  /** By the path that it is reviewed under. A document that is new as a whole has none. */
  readonly former = new Map<string, Former>();
  private readonly bases = new Map<string, Base>();

  private constructor(
    private readonly ref: string,
    private readonly signal: AbortSignal,
  ) {}

  static async since(
    ref: string,
    documents: readonly ProseDocument[],
    signal: AbortSignal,
  ): Promise<Changes> {
    const changes = new Changes(ref, signal);
    for (const document of documents) await changes.compare(document);
    return changes;
  }

  readonly touch = (path: string, range: Range): boolean => {
    const former = this.former.get(path);
    return !former || touches(former.hunks, range);
  };

  /** Of the repository that holds a folder, whose path has no link in it. */
  async baseOf(folder: string): Promise<Base | undefined> {
    const repository = findFolderWith(folder, ['.git']);
    if (!repository) return undefined;
    if (!this.bases.has(repository))
      this.bases.set(repository, await Base.open(repository, this.ref, this.signal));
    return this.bases.get(repository);
  }

  /** Git knows a file by its real path. A link that is new, or points elsewhere now, brings a new document. */
  private async compare({ path, text }: ProseDocument): Promise<void> {
    const [real, link] = [await realpath(path), join(await realpath(dirname(path)), basename(path))];
    const [base, linkBase] = [await this.baseOf(dirname(real)), await this.baseOf(dirname(link))];
    if (!base && !linkBase)
      throw new MaieuticError('no-repository', `--since needs a Git repository, and ${path} is not in one.`);
    const formerPath = base?.formerPath(real);
    if (!base || !formerPath || (link !== real && linkBase?.differs(link))) return;
    const before = base.differs(real) ? await base.textOf(formerPath) : text;
    this.former.set(path, {
      movedFrom: formerPath === real ? undefined : formerPath,
      text: before,
      hunks: before === text ? [] : await hunksBetween(before, text, this.signal),
    });
  }
}
