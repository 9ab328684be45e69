import { isInDictionary } from '../../../language/tagger.js';
import { termsOf, wordsOf } from '../../../language/terms.js';
import type { Surroundings } from '../../codebase.js';
import { isMisspelt, Spellings, standingOut } from '../../files/spellings.js';
import { isForeign } from '../../page/others.js';
import type { Page } from '../../page/page.js';
import { missingName, type StaleReference } from '../outcome.js';
import { exampleWords } from './references.js';

/** A document with more unknown names is about some other code. */
const MOST_UNKNOWN = 2000;
/** Shorter words are a letter from too many abbreviations and names of programs. */
const SHORTEST = 7;

/**
 * Names in inline code and in blocks of any language that are a letter or two from one of the code's or the page's, where an
 * English word has become one that neither English nor the code has.
 */
export async function misspeltNames(page: Page, project: Surroundings): Promise<StaleReference[]> {
  const { text: source, mentions } = page.document;
  const stale: StaleReference[] = [];
  const meant = new Map<string, string | undefined>();
  for (const { kind, span, text } of mentions) {
    if (kind === 'link' || !page.isAboutNowAt(span.start)) continue;
    await project.pause();
    for (const { 0: name, index } of source.slice(span.start, span.end).matchAll(NAME)) {
      if (project.index.hasName(name) || meant.size > MOST_UNKNOWN) continue;
      const [start, end] = [span.start + index, span.start + index + name.length];
      if (!isUsedAsName(name, source.charAt(start - 1), source.slice(end, end + 2), !/\s/.test(text)))
        continue;
      if (!meant.has(name)) meant.set(name, await meantBy(name, page, project));
      const replacement = meant.get(name);
      if (replacement)
        stale.push({ span: { start, end }, message: missingName(name), replacement, isGuess: true });
    }
  }
  return stale;
}

const NAME = new RegExp(String.raw`(?<![\w/\\@%-])[A-Za-z_]{${SHORTEST},64}(?![\w/-])`, 'g');

/** Strings hold the reader's words, and so do a block's comments and output. A key may be quoted. */
function isUsedAsName(name: string, before: string, after: string, isAlone: boolean): boolean {
  if (/['"]/.test(before)) return after === `${before}:`;
  return isAlone || wordsOf(name).length > 1 || before === '.' || /^[(:=]/.test(after);
}

async function meantBy(name: string, page: Page, { table }: Surroundings): Promise<string | undefined> {
  const { spellings } = table;
  if (isForeign(name) || spellings.oddWordsOf(name, '').length !== 1) return undefined;
  const slips = [...new Set([...(await table.slipsOf(name)), ...spellingsOf(page).slipsOf(name)])].filter(
    (slip) =>
      isMisspelt(name, slip) &&
      wordsOf(slip).length === wordsOf(name).length &&
      !isExtension(name, slip) &&
      !isInflection(name, slip),
  );
  const slip = standingOut(name, slips);
  const words = wordsOf(name);
  const at = slip ? wordsOf(slip).findIndex((word, index) => word !== words[index]) : -1;
  if (!slip || at < 0 || words[at]!.length < 4) return undefined;
  return isInDictionary(wordsOf(slip)[at]!) && !isInDictionary(words[at]!) ? slip : undefined;
}

const pageSpellings = new WeakMap<Page, Spellings>();

/** An example may misspell a name that the page itself made up. */
function spellingsOf(page: Page): Spellings {
  if (!pageSpellings.has(page)) pageSpellings.set(page, new Spellings(exampleWords(page)));
  return pageSpellings.get(page)!;
}

/** A name such as `systemd` is made from a word on purpose. */
const isExtension = (name: string, slip: string): boolean => name.startsWith(slip);

/** The dictionary lacks many forms of a word, such as `templated`. */
const isInflection = (name: string, slip: string): boolean =>
  wordsOf(name).length === 1 && termsOf(name).join() === termsOf(slip).join();
