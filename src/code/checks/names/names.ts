import { denies } from '../../../language/denial.js';
import { wordsOf } from '../../../language/terms.js';
import type { Surroundings } from '../../codebase.js';
import { isMisspelt, standingOut } from '../../files/spellings.js';
import { isForeign, namesDependency, speaksOfOthers } from '../../page/others.js';
import { missingName, type StaleReference } from '../outcome.js';
import type { Line, Page } from '../../page/page.js';
import { exampleWords, isLocalStyle, referencesIn, type Reference } from './references.js';

/**
 * Names without an owner that no code has. Documents also name other people's code, so one counts only with a sign
 * that it is meant to be the project's, and even then it is a guess.
 */
export async function staleNames(page: Page, project: Surroundings): Promise<StaleReference[]> {
  const references: Reference[] = [];
  for (const line of page.lines) {
    await project.pause();
    for (const reference of referencesIn(line, page, project)) references.push(reference);
  }
  const missing = references.filter(
    ({ isKnown, line, text }) => !isKnown && line.isAboutNow && !isForeign(text),
  );
  if (missing.length === 0) return [];
  const signs = new Signs(references, page, project);
  const stale = new Map<string, StaleReference>();
  for (const reference of missing.slice(0, MOST_MISSING)) {
    await project.pause();
    const found = stale.has(reference.text) ? null : await signs.judge(reference);
    if (found) stale.set(reference.text, found);
  }
  return [...stale.values()];
}

/** A document with more is about some other code. */
const MOST_MISSING = 500;

const FEW = 5;

interface Tally {
  known: number;
  missing: number;
  /** Known names of several words. */
  compounds: number;
}

/** Where there is a reason to report a name, the names that it may stand for. */
type Sign = readonly string[];

class Signs {
  private readonly examples: ReadonlySet<string>;
  private readonly documented: ReadonlySet<string>;
  private readonly whole: Tally = { known: 0, missing: 0, compounds: 0 };
  private readonly tallies = new Map<Line | string, Tally>();
  /** The lists that follow a sentence about a dependency, or about what the project lacks. */
  private readonly foreignLists = new Set<string>();
  private readonly doubts = new Map<Line, boolean>();

  constructor(
    references: readonly Reference[],
    page: Page,
    private readonly project: Surroundings,
  ) {
    this.examples = exampleWords(page);
    this.documented = new Set(references.filter(({ isKnown }) => isKnown).map(({ text }) => text));
    const entries = new Set(references.filter(({ isEntry }) => isEntry).map(({ line }) => line));
    for (const { text, isKnown, isEntry, isCode, line } of references) {
      const tallies = [
        ...(isCode ? [this.whole, this.tallyOf(line)] : []),
        ...(isEntry ? [this.tallyOf(listOf(line))] : []),
      ];
      for (const tally of tallies) {
        tally[isKnown ? 'known' : 'missing']++;
        if (isKnown && /[a-z][A-Z]|\w_/.test(text)) tally.compounds++;
      }
    }
    let lead: Line | undefined;
    for (const line of page.lines) {
      if (
        entries.has(line) &&
        lead?.marked.endsWith(':') &&
        (namesDependency(lead, project) || denies(lead.sentence.text))
      )
        this.foreignLists.add(listOf(line));
      if (entries.has(line) || line.sentence.role === 'body') lead = line;
    }
  }

  async judge(reference: Reference): Promise<StaleReference | null> {
    const { text, span, isEntry, isCode } = reference;
    const isListed = isEntry && this.isListed(reference);
    if (
      !isListed &&
      ((!isCode && text.length < 12) || this.examples.has(text) || /^[A-Z]\w*Options$/.test(text))
    )
      return null;
    const slips = await this.project.table.slipsOf(text);
    if (slips.length === 0 && this.project.table.mayCompose(text)) return null;
    const sign = slips.length > 0 ? this.asSlip(reference, slips, isListed) : undefined;
    const found = sign === undefined ? (isListed ? this.asEntry(reference) : this.asLoose(reference)) : sign;
    return (
      found && { span, message: missingName(text), replacement: standingOut(text, found), isGuess: true }
    );
  }

  /** Undefined where the likeness says nothing either way. */
  private asSlip(
    { text, isCode, isIntroduced }: Reference,
    alike: readonly string[],
    isListed: boolean,
  ): Sign | null | undefined {
    const isCompound = wordsOf(text).length > 1;
    const isHere = alike.some((slip) => this.documented.has(slip) || this.examples.has(slip));
    const isSure = alike.some((slip) => this.project.table.spellings.isSurelyFor(text, slip));
    if ((isListed && (isSure || isHere || isCompound)) || text.startsWith('__')) return alike;
    // Prose puts a name in the plural, and writes headers, values and types in a style of their own.
    if (alike.some((slip) => !isMisspelt(text, slip)))
      return isLocalStyle(text) && isIntroduced && (isHere || alike.some(isLocalStyle)) ? alike : null;
    if (isSure && isLocalStyle(text)) return alike;
    const hasSameWords = alike.some((slip) => wordsOf(slip).length === wordsOf(text).length);
    const isLikely = isCompound
      ? isHere || isSure || (isIntroduced && hasSameWords)
      : isCode && isHere && !/^[a-z]{0,5}$/i.test(text);
    return isLikely ? alike : undefined;
  }

  private asEntry({ text, line, isCode }: Reference): Sign | null {
    const alike = this.project.table.spellings.nearMisses(text);
    const isCompound = wordsOf(text).length > 1;
    // Code may put a prefix before a constant that it is given.
    if (/^[A-Z_]+$/.test(text) && alike.some((name) => name.endsWith(`_${text}`))) return null;
    // A list of plain words may be one of programs or people.
    const isOfNames = (isCode && isCompound) || this.tallyOf(listOf(line)).compounds > 0;
    const isName = isCode || alike.length > 0 || (isCompound && line.sentence.role !== 'body');
    return isOfNames && isName ? alike : null;
  }

  /** A name in running text needs a page whose names are mostly the project's, and a sign of its own. */
  private asLoose({ text, line, isCode, isEntry, isIntroduced, isInSeries }: Reference): Sign | null {
    const { known, missing } = this.whole;
    const share = known / Math.max(1, known + missing - 1);
    if (
      !isCode ||
      (known + missing > 1 && share < 0.6) ||
      (isEntry && this.tallyOf(listOf(line)).missing > 1)
    )
      return null;
    const alike = this.project.table.spellings.nearMisses(text);
    const stem = text.replace(/(?<=[a-z])(?:_[a-z]+|[A-Z][a-z]+)$/, '');
    // Plug-ins are named after their host.
    if (this.project.manifests.some(({ name }) => name?.toLowerCase() === stem)) return null;
    const alikeHere = [...new Set([...alike, stem])].filter((name) => this.documented.has(name));
    // A large project puts names together as it runs, and its manual speaks of many other programs.
    if (this.project.table.isHuge && !isIntroduced) return null;
    const isLengthened = isLocalStyle(text) && alike.includes(stem);
    if (this.isDoubtful(line)) return isLengthened && this.documented.has(stem) ? [stem] : null;
    const isOdd =
      /^[a-z_]/.test(text) && isLocalStyle(text) && known >= 10 && share >= 0.95 && missing <= FEW;
    const isOneOut = isInSeries && this.tallyOf(line).known >= 2 && (isLocalStyle(text) || alike.length > 0);
    const isSign =
      isIntroduced || isOneOut || isLengthened || isOdd || (wordsOf(text).length > 1 && alikeHere.length > 0);
    return isSign ? (alikeHere.length > 0 ? alikeHere : alike) : null;
  }

  /** In a list of options that the project has, one that it lacks has gone stale. */
  private isListed({ line, text }: Reference): boolean {
    const { known, missing } = this.tallyOf(listOf(line));
    // A list under a signature names its parameters as it likes.
    const isParameter = line.above.some(({ marked }) =>
      /\((.*)/.exec(marked)?.[1]?.split(/\W+/).includes(text),
    );
    return (
      known >= 2 &&
      known >= 4 * (missing - 1) &&
      missing <= FEW &&
      !isParameter &&
      !this.foreignLists.has(listOf(line))
    );
  }

  private isDoubtful(line: Line): boolean {
    if (!this.doubts.has(line))
      this.doubts.set(line, this.tallyOf(line).missing > 1 || speaksOfOthers(line, this.project));
    return this.doubts.get(line)!;
  }

  private tallyOf(key: Line | string): Tally {
    if (!this.tallies.has(key)) this.tallies.set(key, { known: 0, missing: 0, compounds: 0 });
    return this.tallies.get(key)!;
  }
}

const listOf = ({ sentence }: Line): string => [sentence.role, ...sentence.outline].join('\n');
