import { LRUCache } from 'lru-cache';
import type { ProseDocument } from '../../documents/document.js';
import { languageOf } from '../../documents/languages.js';
import { Version } from './version.js';

export interface Text {
  readonly text: string;
  readonly languageId?: string;
}

export interface Shelf {
  /** The editor's copy of a file, or else the disk's. Rejects where there is neither. */
  load(path: string): Promise<Text>;
  parse(path: string, text: Text, signal?: AbortSignal): Promise<ProseDocument>;
}

/** Whether a path is `top`, or in the folder `top`. Either may be a URI. */
export function isAtOrUnder(top: string, path: string): boolean {
  return path.startsWith(top) && /^[\\/]?$/.test(path.charAt(top.length));
}

export interface Move {
  readonly from: string;
  readonly to: string;
}

export function movedPath(path: string, { from, to }: Move): string {
  return isAtOrUnder(from, path) ? to + path.slice(from.length) : path;
}

/** Gives the present version of any file. It reads only when asked, and keeps a version only while something uses it. */
export class Texts {
  private readonly versions = new Map<string, WeakRef<Version>>();
  /** The files whose last version is known to be the present one. */
  private readonly fresh = new Set<string>();
  private readonly loading = new Map<string, Promise<Version | undefined>>();
  private readonly changedAt = new LRUCache<string, number>({ max: 1000 });

  constructor(private readonly shelf: Shelf) {}

  /** Undefined for a file that is gone or cannot be read. */
  async current(path: string): Promise<Version | undefined> {
    const known = this.fresh.has(path) && !this.loading.has(path) && this.versions.get(path)?.deref();
    if (known) return known;
    if (!this.loading.has(path)) this.loading.set(path, this.load(path));
    return this.loading.get(path);
  }

  /** The version of a text as it is given, or else as it is now. Rejects with the reason where it cannot be read. */
  async read(path: string, given?: Text, signal?: AbortSignal): Promise<Version> {
    const known = this.versions.get(path)?.deref();
    const version = await this.versionOf(path, given ?? (await this.shelf.load(path)), signal);
    if (version !== known) this.fresh.delete(path);
    return version;
  }

  /** Call it whenever a file, or anything in a folder, may have another text. */
  doubt(path: string): void {
    for (const known of this.fresh) if (isAtOrUnder(path, known)) this.fresh.delete(known);
  }

  /** Call it when a file is known to have been written to. */
  noteChange(path: string): void {
    this.changedAt.set(path, Date.now());
    this.doubt(path);
  }

  changedSince(path: string, time: number): boolean {
    return (this.changedAt.peek(path) ?? -Infinity) > time;
  }

  private async load(path: string): Promise<Version | undefined> {
    for (;;) {
      this.fresh.add(path);
      const version = await this.shelf
        .load(path)
        .then((text) => this.versionOf(path, text))
        .catch(() => undefined);
      if (!this.fresh.has(path)) continue;
      if (!version) this.fresh.delete(path);
      this.loading.delete(path);
      return version;
    }
  }

  private async versionOf(path: string, given: Text, signal?: AbortSignal): Promise<Version> {
    const known = this.versions.get(path)?.deref();
    // A file that is closed keeps the language that the editor gave it.
    const { text, languageId = known?.languageId } = given;
    if (known?.text === text && languageOf(path, known.languageId) === languageOf(path, languageId))
      return known;
    const document = await this.shelf.parse(path, { text, languageId }, signal);
    const version = await Version.of(text, document, languageId);
    this.versions.set(path, new WeakRef(version));
    return version;
  }
}
