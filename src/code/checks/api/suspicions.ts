import type { Surroundings } from '../../codebase.js';
import type { Family } from '../../table/declaration.js';
import type { StaleReference } from '../outcome.js';
import type { Resolver } from './resolver.js';
import type { Thing } from './thing.js';

/** What seems wrong in one page's uses of the project. A guess about an owner is weighed when the page has been read. */
export class Suspicions {
  private readonly found: { stale: StaleReference; readonly owner?: Thing }[] = [];
  /** For each owner, whether each member that the page uses is there. */
  private readonly tallies = new Map<string, Map<string, boolean>>();

  get count(): number {
    return this.found.length;
  }

  /** A guess with an `owner` stands only if that has nearly all else that the page says it has. */
  add(all: readonly StaleReference[], owner?: Thing): void {
    for (const stale of all) this.found.push({ stale, owner });
  }

  tally({ name: owner }: Thing, member: string, isThere: boolean): void {
    if (!this.tallies.has(owner)) this.tallies.set(owner, new Map());
    this.tallies.get(owner)!.set(member, isThere);
  }

  /** Makes guesses of all but the first `count`. */
  doubtAfter(count: number): void {
    for (const found of this.found.slice(count)) found.stale = { ...found.stale, isGuess: true };
  }

  standing(): StaleReference[] {
    const margins = new Map(
      Array.from(this.tallies, ([owner, tally]) => {
        const known = [...tally.values()].filter(Boolean).length;
        return [owner, known - 3 * (tally.size - known - 1)];
      }),
    );
    const isMeant = (owner: Thing): boolean =>
      margins.get(owner.name)! >= (owner.isSure || owner.kind === 'module' ? 0 : 2);
    return this.found.flatMap(({ stale, owner }) =>
      !owner || !stale.isGuess || isMeant(owner) ? stale : [],
    );
  }
}

/** What the checks of one page share, in one language. */
export interface Inquiry {
  readonly family: Family;
  /** The names that the page's examples make up. */
  readonly made: ReadonlySet<string>;
  readonly project: Surroundings;
  readonly resolver: Resolver;
  readonly suspicions: Suspicions;
}
