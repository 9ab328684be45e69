// Just enough English grammar to tell what a sentence is about, with no model.

import { wordSet } from './word-set.js';

/** In their own case. A number or a dotted name is one word. */
export function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+(?:[.,]\p{N}+|\.[\p{L}_][\p{L}\p{N}_]+)*/gu) ?? [];
}

export const AUXILIARIES = wordSet(`is are was were has have had does do did can cannot could will would shall
  should may might must isn aren wasn doesn don didn won`);

export const PREPOSITIONS =
  wordSet(`of in on at to for from by with as into about between under over after before
  per without within during`);

const IRREGULAR_PAST =
  wordSet(`became began brought built came fell found gave got grew held kept led left lost
  made met ran rose sang saw sold spent stood taught took went won wrote`);

export function isPastTense(word: string): boolean {
  return /^\p{Ll}{2,}[^e]ed$|^died$|^used$/u.test(word) || IRREGULAR_PAST.has(word);
}

/** A plural noun or a verb in the third person. */
export function endsInS(word: string): boolean {
  return /^\p{L}\p{Ll}+[^su]s$/u.test(word) && !/(?:^th|[sx])is$/i.test(word);
}

/** Such as maxSize, max_size or fs.readFile, but not JavaScript, iPhone or U.S. */
export function isIdentifier(word: string): boolean {
  return /\p{L}_|_\p{L}|^\$\p{L}|^\p{Ll}{2,}\.\p{Ll}{2}|^(?!macOS)\p{Ll}{2,}\p{Lu}/u.test(word);
}
