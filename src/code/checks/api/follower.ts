import { wordsOf } from '../../../language/terms.js';
import { isSlip } from '../../files/spellings.js';
import { isCall, type Call, type Chain, type Name } from '../../page/chain.js';
import type { Manner } from './arguments.js';
import { checkCall } from './calls.js';
import { wrongImport } from './imports.js';
import { checkSpelling, missingMember } from './members.js';
import { misspeltString, unknownEvent } from './options.js';
import { Scope, type Reached } from './scope.js';
import type { Inquiry } from './suspicions.js';
import type { Thing } from './thing.js';

/** Follows one page's uses of the project, in one language and in the page's order, and has each step checked. */
export class Follower {
  readonly scope: Scope;
  /** The page has handed another package to the project, which may add members to the project's objects. */
  private hasPlugIns = false;

  constructor(readonly inquiry: Inquiry) {
    this.scope = new Scope(inquiry.family, inquiry.made, inquiry.resolver);
  }

  /** `manner` is null where the text is about another version, and is followed only for the names that it binds. */
  async follow(chain: Chain, manner: Manner | null, from?: Thing): Promise<Reached> {
    const { family, project, resolver, suspicions } = this.inquiry;
    const { root, isImport, steps } = chain;
    const earlier = suspicions.count;
    if (manner && isImport && family === 'javascript') suspicions.add(await wrongImport(chain, project));
    const start =
      from ??
      (isImport ? (resolver.imported(root.text, family) ?? 'foreign') : await this.scope.lookUp(root));
    if (start === 'foreign') return start;
    let reached = start === 'unknown' ? null : start;
    let last = root;
    for (const step of from ? [root, ...steps] : steps) {
      if (isCall(step)) {
        this.hasPlugIns ||= family === 'javascript' && last !== root && this.isPlugIn(step);
        if (manner) await this.call(step, last, reached, start !== 'unknown', manner);
        reached &&= await resolver.result(reached);
      } else {
        if (manner && !reached) await checkSpelling(step, this.inquiry);
        reached &&= await this.member(reached, step, isImport && manner === 'example' ? 'import' : manner);
        last = step;
      }
    }
    // A name that the page never imports may be the reader's variable, even if it is the package's name too.
    if (!from && !isImport && !this.scope.binds(root.text)) suspicions.doubtAfter(earlier);
    return reached ?? 'unknown';
  }

  /** `isOwn`: the chain starts from something of the project's. */
  private async call(
    call: Call,
    name: Name,
    callee: Thing | null,
    isOwn: boolean,
    manner: Manner,
  ): Promise<void> {
    const { family, made, project, suspicions } = this.inquiry;
    // The keys of a struct that is written out are its fields.
    if (family === 'go' && callee?.kind === 'type')
      for (const { keyword } of call.args) if (keyword) await this.member(callee, keyword, manner);
    await checkCall(call, name, callee, manner, this.inquiry);
    if (family === 'javascript') suspicions.add(await unknownEvent(name.text, call, isOwn, made, project));
    if (isOwn) suspicions.add(await misspeltString(call, project));
  }

  private async member(owner: Thing, name: Name, manner: Manner | null): Promise<Thing | null> {
    const { made, project, resolver, suspicions } = this.inquiry;
    const { text } = name;
    if (owner.isExtended && made.has(text)) return null;
    const lookup = await resolver.member(owner, text);
    const [found, absence] = lookup?.kind === 'absent' ? [null, lookup] : [lookup, null];
    if (!manner || (absence && made.has(text))) return found;
    const stale =
      absence && !owner.isExtended ? await missingMember(name, owner, absence, manner, project) : null;
    if (!stale) {
      const mayHave = !absence || owner.isExtended || absence.hasForeignBase;
      // Where the owner's members are all listed, one that only something else has is no sign that this is the owner.
      if (mayHave || owner.family === 'javascript') suspicions.tally(owner, text, true);
      if (mayHave && !found) await checkSpelling(name, this.inquiry);
      return found;
    }
    suspicions.tally(owner, text, false);
    if (this.hasPlugIns && manner === 'example' && stale.isGuess && !stale.replacement) return null;
    // One letter from a member of several words is no coincidence, whatever else the page asks of the owner.
    const isNear = !!stale.replacement && wordsOf(text).length > 1 && isSlip(text, stale.replacement);
    suspicions.add([stale], isNear ? undefined : owner);
    return null;
  }

  private isPlugIn({ args: [first] }: Call): boolean {
    const written = first?.value.text ?? '';
    return /^(?:require|import)\(/.test(written) || this.scope.isForeignImport(/^[\w$]*/.exec(written)![0]);
  }
}
