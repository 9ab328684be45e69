import { wordsOf } from '../../../language/terms.js';
import { isForeign } from '../../page/others.js';
import { missingName, type StaleReference } from '../outcome.js';
import type { Surroundings } from '../../codebase.js';
import { isSlip, standingOut } from '../../files/spellings.js';
import { LOCAL, type Family } from '../../table/declaration.js';
import type { Method } from '../../page/example.js';
import { isStandardMember } from '../../table/standard.js';
import { isCall, type Call, type Chain, type Name } from '../../page/chain.js';
import { wrongArguments, wrongOverride, type Manner } from './arguments.js';
import { wrongImport } from './imports.js';
import { missingMember, mistyped } from './members.js';
import { misspeltString, unknownEvent, unknownOptions } from './options.js';
import { Resolver } from './resolver.js';
import { Scope, type Reached } from './scope.js';
import type { Thing } from './thing.js';

/** Follows one page's uses of the project, in one language and in the page's order, and gathers what is wrong. */
export class Follower {
  readonly resolver: Resolver;
  readonly scope: Scope;
  /** For each owner, whether each member that the page uses is there. */
  private readonly tallies = new Map<string, Map<string, boolean>>();
  /** The page has handed another package to the project, which may add members to the project's objects. */
  private hasPlugIns = false;
  private readonly found: { stale: StaleReference; readonly owner?: Thing; readonly isNear?: boolean }[] = [];

  constructor(
    private readonly family: Family,
    /** The names that the page's examples make up. */
    private readonly made: ReadonlySet<string>,
    private readonly project: Surroundings,
  ) {
    this.resolver = new Resolver(project);
    this.scope = new Scope(family, made, this.resolver);
  }

  /** A guess stands only if its owner has nearly all else that the page says it has. Otherwise it is something else. */
  get stale(): StaleReference[] {
    const counts = new Map(
      Array.from(this.tallies, ([owner, tally]) => [
        owner,
        { all: tally.size, known: [...tally.values()].filter(Boolean).length },
      ]),
    );
    return this.found.flatMap(({ stale, owner, isNear }) => {
      if (!owner || !stale.isGuess || isNear) return [stale];
      const { all, known } = counts.get(owner.name)!;
      return known >= 3 * (all - known - 1) + (owner.isSure || owner.kind === 'module' ? 0 : 2)
        ? [stale]
        : [];
    });
  }

  /** `manner` is null where the text is about another version, and is followed only for the names that it binds. */
  async follow({ root, isImport, steps }: Chain, manner: Manner | null, from?: Thing): Promise<Reached> {
    let reached: Reached =
      from ??
      (isImport
        ? (this.resolver.imported(root.text, this.family) ?? 'foreign')
        : await this.scope.lookUp(root));
    const isOwn = typeof reached !== 'string';
    const earlier = this.found.length;
    if (manner && isImport && this.family === 'javascript')
      this.keep(await wrongImport({ root, steps }, this.project));
    let last = root;
    for (const step of from ? [root, ...steps] : steps) {
      if (reached === 'foreign') break;
      if (isCall(step)) {
        this.hasPlugIns ||= this.family === 'javascript' && last !== root && this.isPlugIn(step);
        if (manner) await this.checkCall(step, reached, last, manner);
        if (manner && this.family === 'javascript')
          this.keep(await unknownEvent(last.text, step, isOwn, this.made, this.project));
        if (manner && isOwn) this.keep(await misspeltString(step, this.project));
        reached = (reached !== 'unknown' && (await this.resolver.result(reached))) || 'unknown';
      } else {
        if (manner && reached === 'unknown') await this.checkSpelling(step);
        reached =
          (reached !== 'unknown' &&
            (await this.member(reached, step, isImport && manner === 'example' ? 'import' : manner))) ||
          'unknown';
        last = step;
      }
    }
    // A name that the page never imports may be the reader's variable, even if it is the package's name too.
    if (!from && !isImport && !this.scope.binds(root.text))
      for (const found of this.found.slice(earlier)) found.stale = { ...found.stale, isGuess: true };
    return reached;
  }

  /** The methods that a page's subclass of `base` defines must take what the project passes to its own. */
  async checkOverrides(base: Thing, methods: readonly Method[]): Promise<void> {
    for (const method of base.kind === 'type' && this.family === 'python' ? methods : []) {
      const found = await this.resolver.member(base, method.name.text);
      if (found?.kind === 'function') this.keep(wrongOverride(method, found.declared));
    }
  }

  private async member(owner: Thing, name: Name, manner: Manner | null): Promise<Thing | null> {
    if (owner.isExtended && this.made.has(name.text)) return null;
    const lookup = await this.resolver.member(owner, name.text);
    const found = lookup?.kind === 'absent' ? null : lookup;
    if (!manner) return found;
    if (lookup?.kind !== 'absent' || owner.isExtended) {
      this.tally(owner.name).set(name.text, true);
      if (!found) await this.checkSpelling(name);
      return found;
    }
    if (this.made.has(name.text)) return null;
    const stale = await missingMember(name, owner, lookup, manner, this.project);
    if (!stale && lookup.hasForeignBase) return this.checkSpelling(name).then(() => null);
    // Where the owner's members are all listed, one that only something else has is no sign that this is the owner.
    if (stale || owner.family === 'javascript') this.tally(owner.name).set(name.text, !stale);
    const mayBeAdded = this.hasPlugIns && manner === 'example' && stale?.isGuess && !stale.replacement;
    // One letter from a member of several words is no coincidence.
    const isNear =
      !!stale?.replacement && wordsOf(name.text).length > 1 && isSlip(name.text, stale.replacement);
    if (stale && !mayBeAdded) this.found.push({ stale, owner, isNear });
    return null;
  }

  private isPlugIn({ args: [first] }: Call): boolean {
    const written = first?.value.text ?? '';
    return /^(?:require|import)\(/.test(written) || this.scope.isForeignImport(/^[\w$]*/.exec(written)![0]);
  }

  private tally(owner: string): Map<string, boolean> {
    if (!this.tallies.has(owner)) this.tallies.set(owner, new Map());
    return this.tallies.get(owner)!;
  }

  /** `**kwargs` takes any keyword, but where the code reads nearly all that a page passes, the rest has gone stale. */
  private async checkOpenKeywords(keywords: readonly Name[], callee: Thing): Promise<void> {
    const owner = { ...callee, name: `${callee.name}()`, isSure: false };
    for (const { text, span } of keywords) {
      const isUsed = await this.project.table.uses(text);
      this.tally(owner.name).set(text, isUsed);
      if (isUsed || this.made.has(text) || isForeign(text)) continue;
      const replacement = standingOut(text, await this.project.table.slipsOf(text));
      this.found.push({ stale: { span, message: missingName(text), replacement, isGuess: true }, owner });
    }
  }

  private async checkCall(call: Call, reached: Thing | 'unknown', name: Name, manner: Manner): Promise<void> {
    const { family, project } = this;
    const keywords = call.args.flatMap(({ keyword }) => keyword ?? []);
    if (family === 'go' && reached !== 'unknown' && reached.kind === 'type')
      for (const key of keywords) await this.member(reached, key, manner);
    const callee = reached === 'unknown' ? await this.namesake(name.text, call, manner) : reached;
    const callees =
      callee && !(callee.isExtended && this.made.has('__init__')) ? await this.resolver.callees(callee) : [];
    // A dependency's `on` or `get` is as likely to be meant as a namesake in the project.
    const isCommon = family === 'javascript' && !callee?.isSure && isStandardMember(name.text, family);
    const stale =
      callee && !isCommon
        ? wrongArguments(
            call,
            callee,
            callees,
            reached === 'unknown' && manner === 'example' ? 'mention' : manner,
          )
        : [];
    if (family === 'javascript' && callee)
      stale.push(...(await unknownOptions(call, callee, callees, project)));
    this.keep(stale);
    const isOpen = callees.some(({ parameters }) => parameters?.some(({ kind }) => kind === 'keywords'));
    if (callee?.kind === 'type' && isOpen && !callee.isExtended)
      await this.checkOpenKeywords(keywords, callee);
    const keys = call.args.flatMap(({ keys = [] }) => keys);
    for (const word of [...(reached === 'unknown' ? [name] : []), ...keywords, ...keys])
      await this.checkSpelling(word);
  }

  /** A function whose owner is not known is likely the project's if it is documented, or has a name of several words. */
  private async namesake(name: string, { args }: Call, manner: Manner): Promise<Thing | null> {
    const hasNames = args.some(({ keyword, keys }) => keyword ?? keys?.length);
    if (this.made.has(name) || (manner !== 'signature' && !(hasNames && wordsOf(name).length > 1)))
      return null;
    const declared = (await this.project.table.named(name, this.family)).filter(
      ({ owner }) => owner !== LOCAL,
    );
    const functions = declared.filter(({ kind }) => kind === 'function');
    const isOnlyFunctions =
      functions.length > 0 &&
      declared.every(({ kind }) => kind === 'function' || kind === 'import' || this.family === 'javascript');
    return isOnlyFunctions
      ? { kind: 'function', name, family: this.family, declared: functions, isSure: false }
      : null;
  }

  private async checkSpelling(name: Name): Promise<void> {
    const stale = this.made.has(name.text) ? null : await mistyped(name, this.project);
    if (stale) this.keep([stale]);
  }

  private keep(all: readonly StaleReference[]): void {
    for (const stale of all) this.found.push({ stale });
  }
}
