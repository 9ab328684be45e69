import { addTo } from '../../core/multimap.js';
import { createPause } from '../../core/pace.js';
import { packedFormatOf } from '../../documents/languages.js';
import { ProjectFile } from '../../code/files/project-file.js';
import { ProjectIndex } from '../../code/files/project-index.js';
import { termsOf } from '../../language/terms.js';
import { MaieuticError } from '../../core/errors.js';
import { Turns } from '../../system/turns.js';
import { readEvidenceFile, withText, type LeftOut } from './files.js';
import { listEvidence, stampOf, type EvidenceScope, type Listed } from './listing.js';

/** The text is held in memory. */
const MOST_CHARACTERS = 300_000_000;
const FILES_AT_ONCE = 16;

/** Keeps an index in step with the disk. Changes are noted at once, and read when the index is next wanted. */
export class EvidenceStore {
  readonly index = new ProjectIndex();
  listed = new Map<string, Listed>();
  /** Why a file or folder is left out, by its path. */
  readonly problems = new Map<string, string>();
  /** The same for files whose absence puts no check in doubt. */
  readonly leftOut = new Map<string, string>();
  /** Whether a file has failed to be read for a cause that may pass and leave no trace on it. */
  hasFaltered = false;
  private readonly stamps = new Map<string, string>();
  private readonly changes = new Map<string, string | undefined>();
  private isChanged = false;
  private isListed = false;
  private wantsPacked = false;
  private readonly turns = new Turns();
  private readonly pause: () => Promise<void>;

  constructor(
    private readonly scope: EvidenceScope,
    private readonly signal: AbortSignal,
  ) {
    this.pause = createPause(signal);
  }

  note(path: string, text?: string): void {
    this.changes.set(path, text);
    if (text === undefined && (!this.listed.has(path) || path.endsWith('.gitignore'))) this.isListed = false;
  }

  /** PDFs, books and office documents are slow to read and hold no code, so the exact checks do not wait for them. */
  catchUp({ packed = false } = {}): Promise<void> {
    return this.turns.take(async () => {
      if (packed && !this.wantsPacked) [this.wantsPacked, this.isListed] = [true, false];
      try {
        if (!this.isListed) await this.list();
        await this.applyChanges();
        await this.hideSharedConstants();
      } catch (error) {
        this.isListed = false;
        throw error;
      }
    });
  }

  private async list(): Promise<void> {
    this.isListed = true;
    const unreadable = new Map<string, string>();
    const all =
      this.scope.listed ??
      (await listEvidence(
        this.scope,
        (folder) => unreadable.set(folder, `${folder} cannot be read. Check its permissions.`),
        this.signal,
      ));
    const before = this.listed;
    this.listed = new Map(all.map((listed) => [listed.path, listed]));
    for (const path of [...before.keys(), ...this.problems.keys()])
      if (!this.listed.has(path)) this.forget(path);
    for (const [folder, problem] of unreadable) this.problems.set(folder, problem);
    for (let start = 0; start < all.length; start += FILES_AT_ONCE) {
      await this.pause();
      await Promise.all(all.slice(start, start + FILES_AT_ONCE).map((listed) => this.load(listed)));
    }
  }

  private async applyChanges(): Promise<void> {
    for (const [path, text] of this.changes) {
      this.changes.delete(path);
      const listed = this.listed.get(path);
      if (!listed) continue;
      if (text === undefined) {
        this.stamps.delete(path);
        await this.load(listed);
      } else if (this.index.fileAt(path) && !packedFormatOf(path)) {
        // Unsaved text counts only for a file that the rules have let in.
        await this.replace(path, withText(listed, text));
      }
    }
  }

  private async load(listed: Listed): Promise<void> {
    const { path, kind } = listed;
    if (packedFormatOf(path) && !this.wantsPacked) return;
    const stamp = await stampOf(listed);
    if (!stamp) {
      if (kind === 'named')
        throw new MaieuticError(
          'unreadable-source',
          `${path} is not a regular file. Name a file or a folder.`,
        );
      this.hasFaltered = true;
      this.listed.delete(path);
      return this.forget(path);
    }
    if (this.stamps.get(path) === stamp.key) return;
    this.problems.delete(path);
    if (this.index.characters > MOST_CHARACTERS && !this.index.fileAt(path)) {
      this.problems.set(
        path,
        `The project has more than ${MOST_CHARACTERS / 1e6} MB of text, and the rest was not read. Add generated files to .gitignore.`,
      );
      return;
    }
    try {
      // The older version stays until the newer is indexed, or a check under way would miss its names.
      await this.replace(path, await readEvidenceFile(listed, stamp.size, this.signal));
    } catch (error) {
      this.forget(path);
      if (kind === 'named' || !(error instanceof MaieuticError)) throw error;
      this.problems.set(path, error.message);
    }
    this.stamps.set(path, stamp.key);
  }

  /** A secret in one file may take its value from a constant in another. */
  private async hideSharedConstants(): Promise<void> {
    while (this.isChanged) {
      this.isChanged = false;
      const wanted = new Map<ProjectFile, string[]>();
      for (const name of new Set(this.index.all().flatMap((file) => file.secretConstants))) {
        for (const file of this.index.filesWithAll(termsOf(name))) {
          if (!file.hasSettings || file.secretConstants.includes(name) || !file.text.includes(name)) continue;
          addTo(wanted, file, name);
        }
      }
      for (const [file, names] of wanted) {
        await this.pause();
        const masked = file.hiding(names);
        if (masked.text !== file.text) await this.replace(file.path, masked);
      }
    }
  }

  private forget(path: string): void {
    this.index.remove(path);
    this.stamps.delete(path);
    this.problems.delete(path);
    this.leftOut.delete(path);
  }

  private async replace(path: string, file: ProjectFile | LeftOut): Promise<void> {
    this.isChanged = true;
    this.leftOut.delete(path);
    if (file instanceof ProjectFile) return this.index.add(file, this.pause);
    this.index.remove(path);
    if (file.mayPass) this.hasFaltered = true;
    if (file.notice) this.leftOut.set(path, file.notice);
  }
}

/** Rejects where a file or folder could not serve as a source. */
export async function refuseUnusable(path: string): Promise<void> {
  const { signal } = new AbortController();
  for (const listed of await listEvidence({ root: null, sources: [path] }, () => undefined, signal))
    if (listed.kind === 'named') await readEvidenceFile(listed, (await stampOf(listed))?.size ?? 0, signal);
}
