import { termsOf, wordsOf } from '../../../language/terms.js';
import { isPlaceholder } from '../../page/others.js';
import { missingName, type StaleReference } from '../outcome.js';
import type { Surroundings } from '../../codebase.js';
import { isMisspelt, Spellings, standingOut } from '../../files/spellings.js';
import { isStandardMember } from '../../table/standard.js';
import { isUsedIn } from '../../table/table.js';
import type { Name } from '../../page/chain.js';
import type { Manner } from './arguments.js';
import type { Inquiry } from './suspicions.js';
import type { Absence, Thing } from './thing.js';

/** The finding for a member that its owner does not declare; null where it may have it all the same. */
export async function missingMember(
  { text, span }: Name,
  owner: Thing,
  absence: Absence,
  manner: Manner,
  project: Surroundings,
): Promise<StaleReference | null> {
  const { index, table } = project;
  const isInExample = manner === 'example' || manner === 'import';
  if (isStandardMember(text, owner.family) || isPlaceholder(text)) return null;
  // A proxy or a subclass may stand behind a name, with private members of its own.
  if (!owner.isSure && text.startsWith('_')) return null;
  const members = new Spellings(absence.members);
  if (absence.hasForeignBase && (members.slipsOf(text).length === 0 || (await table.declares(text))))
    return null;
  // A manual lists a constructor's parameters among the attributes.
  if (manner === 'signature' && owner.family === 'python' && (await isUsedInAny(absence.files, text)))
    return null;
  const isAbsent = await isSurelyAbsent(text, owner, absence, project);
  const isElsewhere = await table.declares(text);
  const isMisfiled =
    isAbsent && (isInExample || (owner.kind === 'module' && manner === 'mention' && /^[A-Z]/.test(text)));
  if ((isElsewhere && !isMisfiled) || /[^_]_$/.test(text)) return null;
  // Loggers, metrics and settings have dotted names too.
  if (!isInExample && table.hasStringFrom(`${owner.name}.${text}`)) return null;
  const slips = absence.members.length > 0 ? members.slipsOf(text) : await table.slipsOf(text);
  const isSlip =
    (absence.members.length > 0 || manner === 'import') &&
    slips.some((slip) => table.spellings.isSurelyFor(text, slip));
  // Prose may file a class under another module than its own, or describe one that is only an interface.
  const isCertain = owner.isSure && !absence.hasForeignBase && (isSlip || (isAbsent && isInExample));
  return {
    span,
    message: index.hasName(text)
      ? `The project's ${owner.name} has no "${text}".`
      : manner === 'import'
        ? `The project exports no "${text}".`
        : missingName(text),
    replacement: standingOut(text, slips) ?? members.nearestTo(text),
    isGuess: !isCertain,
  };
}

async function isSurelyAbsent(
  name: string,
  owner: Thing,
  { isClosed, files }: Absence,
  { table }: Surroundings,
): Promise<boolean> {
  if (!isClosed || !owner.isSure) return false;
  // The word may be bound in a way that the table does not read.
  if (owner.family === 'python' && (await isUsedInAny(files, name))) return false;
  return !(await table.isSetFromOutside(name));
}

async function isUsedInAny(files: Absence['files'], name: string): Promise<boolean> {
  for (const file of new Set(files)) if (await isUsedIn(file, name)) return true;
  return false;
}

/** Suspects a name of several words that the product lacks, and that is a letter or two from one that it has. */
export async function checkSpelling(
  { text, span }: Name,
  { made, project: { index, table }, suspicions }: Inquiry,
): Promise<void> {
  if (text.length < 10 || made.has(text) || index.hasName(text) || wordsOf(text).length < 2) return;
  const slips = (await table.slipsOf(text)).filter(
    (slip) =>
      isMisspelt(text, slip) &&
      (table.spellings.isSurelyFor(text, slip) || termsOf(text).join() === termsOf(slip).join()),
  );
  const replacement = standingOut(text, slips);
  if (replacement) suspicions.add([{ span, message: missingName(text), replacement, isGuess: true }]);
}
