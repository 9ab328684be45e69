import { readFile } from 'node:fs/promises';
import { MaieuticError } from '../../core/errors.js';
import type { Basis } from '../follow/basis.js';
import { movedPath, type Move } from '../follow/texts.js';

/** The writer's word that a sentence is right. */
export interface Tick {
  readonly id: string;
  readonly path: string;
  /** The sentence, for whoever reads the file. */
  readonly text: string;
  readonly note: string;
  /** In milliseconds since 1970. */
  readonly at: number;
  readonly basis: Basis;
}

/** The sentences that were verified by hand, in one file that all windows of a workspace share. */
export class Ticks {
  private ticks: readonly Tick[] = [];

  constructor(
    private readonly file: string,
    private readonly onChange: (path: string) => void,
  ) {}

  async load(): Promise<void> {
    this.show(await this.read());
  }

  in(path: string): Tick[] {
    return this.ticks.filter((tick) => tick.path === path);
  }

  /** It takes the place of one with its id. */
  set(tick: Tick): Promise<void> {
    return this.revise((ticks) => [...ticks.filter(({ id }) => id !== tick.id), tick]);
  }

  remove(removed: Tick): Promise<void> {
    return this.revise((ticks) => ticks.filter(({ id }) => id !== removed.id));
  }

  async move(move: Move): Promise<void> {
    if (this.ticks.every(({ path }) => movedPath(path, move) === path)) return;
    await this.revise((ticks) => ticks.map((tick) => ({ ...tick, path: movedPath(tick.path, move) })));
  }

  private async revise(change: (ticks: readonly Tick[]) => Tick[]): Promise<void> {
    const { reviseFile } = await import('../../system/replace-file.js');
    let ticks = this.ticks;
    await reviseFile(this.file, async () => {
      ticks = change(await this.read());
      return JSON.stringify({ version: 1, ticks });
    });
    this.show(ticks);
  }

  private show(ticks: readonly Tick[]): void {
    const paths = new Set([...this.ticks, ...ticks].map(({ path }) => path));
    this.ticks = ticks;
    for (const path of paths) this.onChange(path);
  }

  /** A file that cannot be read is never written over. */
  private async read(): Promise<readonly Tick[]> {
    try {
      const text = await readFile(this.file, 'utf8');
      const { ticksSchema } = await import('./ticks-schema.js');
      return ticksSchema.parse(JSON.parse(text)).ticks;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
      throw new MaieuticError(
        'unreadable-file',
        `${this.file} lists the sentences that you verified by hand, and is damaged or from a newer Maieutic. Update Maieutic, or remove the file.`,
        { cause: error },
      );
    }
  }
}
