import { wordsOf } from '../../../language/terms.js';
import { standingOut } from '../../files/spellings.js';
import type { Call, Name } from '../../page/chain.js';
import { isForeign } from '../../page/others.js';
import { LOCAL } from '../../table/declaration.js';
import type { Declared } from '../../table/table.js';
import { isStandardMember } from '../../table/standard.js';
import { missingName, type StaleReference } from '../outcome.js';
import { wrongArguments, type Manner } from './arguments.js';
import { checkSpelling } from './members.js';
import { unknownOptions } from './options.js';
import type { Inquiry } from './suspicions.js';
import type { Thing } from './thing.js';

/** Holds a call's arguments against what it calls, which is written as `name` and was `reached` or not. */
export async function checkCall(
  call: Call,
  name: Name,
  reached: Thing | null,
  manner: Manner,
  inquiry: Inquiry,
): Promise<void> {
  const { family, made, project, resolver, suspicions } = inquiry;
  const keywords = call.args.flatMap(({ keyword }) => keyword ?? []);
  const callee = reached ?? (await namesake(name.text, call, manner, inquiry));
  if (callee) {
    const callees = callee.isExtended && made.has('__init__') ? [] : await resolver.callees(callee);
    const faultsAmong = (some: readonly Declared[]): StaleReference[] =>
      wrongArguments(call, callee, some, !reached && manner === 'example' ? 'mention' : manner);
    const all = async (): Promise<Declared[]> => [...callees, ...(await resolver.namesakes(callee))];
    // A dependency's `on` or `get` is as likely to be meant as a namesake in the project.
    const isCommon = family === 'javascript' && !callee.isSure && isStandardMember(name.text, family);
    // Namesakes can only excuse a call, and are slow to find.
    if (!isCommon && faultsAmong(callees).length > 0) suspicions.add(faultsAmong(await all()));
    if (family === 'javascript') suspicions.add(await unknownOptions(call, callee, await all(), project));
    const isOpen = callees.some(({ parameters }) => parameters?.some(({ kind }) => kind === 'keywords'));
    if (callee.kind === 'type' && isOpen && !callee.isExtended)
      await checkOpenKeywords(keywords, callee, inquiry);
  }
  const keys = call.args.flatMap(({ keys = [] }) => keys);
  for (const word of [...(reached ? [] : [name]), ...keywords, ...keys]) await checkSpelling(word, inquiry);
}

/** `**kwargs` takes any keyword, but where the code reads nearly all that a page passes, the rest has gone stale. */
async function checkOpenKeywords(
  keywords: readonly Name[],
  callee: Thing,
  { made, project: { table }, suspicions }: Inquiry,
): Promise<void> {
  const owner = { ...callee, name: `${callee.name}()`, isSure: false };
  for (const { text, span } of keywords) {
    const isUsed = await table.uses(text);
    suspicions.tally(owner, text, isUsed);
    if (isUsed || made.has(text) || isForeign(text)) continue;
    const replacement = standingOut(text, await table.slipsOf(text));
    suspicions.add([{ span, message: missingName(text), replacement, isGuess: true }], owner);
  }
}

/** A function whose owner is not known is likely the project's if it is documented, or has a name of several words. */
async function namesake(
  name: string,
  { args }: Call,
  manner: Manner,
  { family, made, project }: Inquiry,
): Promise<Thing | null> {
  const hasNames = args.some(({ keyword, keys }) => keyword ?? keys?.length);
  if (made.has(name) || (manner !== 'signature' && !(hasNames && wordsOf(name).length > 1))) return null;
  // In a huge project a function's name alone says too little.
  if (project.table.isHuge && wordsOf(name).length < 2) return null;
  const declared = (await project.table.named(name, family)).filter(({ owner }) => owner !== LOCAL);
  const functions = declared.filter(({ kind }) => kind === 'function');
  const isOnlyFunctions =
    family === 'javascript' || declared.every(({ kind }) => kind === 'function' || kind === 'import');
  return functions.length > 0 && isOnlyFunctions
    ? { kind: 'function', name, family, declared: functions, isSure: false }
    : null;
}
