import type { Family } from '../../table/declaration.js';
import type { Name } from '../../page/chain.js';
import { guessThing } from './guesses.js';
import type { Resolver } from './resolver.js';
import type { Thing } from './thing.js';

/** What a name or a chain leads to. `foreign` is a dependency's or the reader's; `unknown` may be the project's. */
export type Reached = Thing | 'foreign' | 'unknown';

export interface Binding {
  readonly reached: Reached;
  readonly kind: 'import' | 'variable' | 'parameter';
  /** Where its block or function ends. After that an import still holds, and a variable is only likely to. */
  readonly until: number;
}

/** The names that a page's examples have bound so far. */
export class Scope {
  private readonly bindings = new Map<string, Binding>();
  /** For each parameter, where its function ends. */
  private readonly parameters = new Map<string, number>();

  private isInProse = false;

  constructor(
    private readonly family: Family,
    /** The names that the page's examples make up, perhaps further down. */
    private readonly made: ReadonlySet<string>,
    private readonly resolver: Resolver,
  ) {}

  bind(name: string, binding: Binding): void {
    if (binding.kind === 'parameter')
      this.parameters.set(name, Math.max(binding.until, this.parameters.get(name) ?? 0));
    else {
      // Where a page imports two things under one name, its blocks belong to different files.
      const earlier = this.bindings.get(name)?.reached;
      const isRebound = earlier !== undefined && labelOf(earlier) !== labelOf(binding.reached);
      this.bindings.set(name, isRebound ? { ...binding, kind: 'variable' } : binding);
    }
  }

  binds(name: string): boolean {
    return this.bindings.has(name);
  }

  isForeignImport(name: string): boolean {
    const binding = this.bindings.get(name);
    return binding?.kind === 'import' && binding.reached === 'foreign';
  }

  /** Prose is read after all examples, and stands in none of their functions. */
  enterProse(): void {
    this.isInProse = true;
    this.parameters.clear();
  }

  async lookUp({ text, span }: Name): Promise<Reached> {
    const isParameter = span.start < (this.parameters.get(text) ?? 0);
    const binding = isParameter ? undefined : this.bindings.get(text);
    if (!binding) {
      if (!isParameter && this.family === 'javascript' && text in globalThis) return 'foreign';
      if (/^[A-Z]/.test(text) && this.made.has(text)) return 'unknown';
      const thing = await guessThing(text, this.family, this.resolver);
      return thing ? { ...thing, isSure: thing.isSure && !isParameter } : 'unknown';
    }
    const { reached, kind, until } = binding;
    if (typeof reached === 'string') return reached;
    // In `const app = pkg()`, the variable's name may tell what the function does not.
    if (reached.kind === 'result') {
      const thing = await guessThing(text, this.family, this.resolver);
      return thing ? { ...thing, isSure: false } : { ...reached, name: text };
    }

    return kind === 'variable' && (this.isInProse || span.start > until)
      ? { ...reached, isSure: false }
      : reached;
  }
}

const labelOf = (reached: Reached): string => (typeof reached === 'string' ? reached : reached.name);
