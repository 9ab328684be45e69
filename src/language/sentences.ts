import type { Span } from '../core/places.js';
import { wordSet } from './word-set.js';

/**
 * Where the sentences of one block lie, with the white space around them.
 * `Intl.Segmenter` ends a sentence at "Dr." and at none that starts in lower case, such as "npm is slow."
 */
export function splitSentences(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  for (const match of text.matchAll(STOP)) {
    const end = match.index + match[0].length;
    const before = text.slice(Math.max(start, match.index - CONTEXT), match.index);
    if (!endsSentence(before, match[0], text.slice(end, end + CONTEXT))) continue;
    spans.push({ start, end });
    start = end;
  }
  if (start < text.length) spans.push({ start, end: text.length });
  return spans;
}

const CONTEXT = 100;
/** Stops, then closing quotes and brackets, and footnote marks such as "[3]". */
const STOP = /[.!?…。！？।؟]+(?:["'”’»)\]」』）\u200B¹²³⁰⁴-⁹]|\[\d{1,3}\])*/gu;

/** These lead into what follows them. */
const LEADING = wordSet(
  'Mr Mrs Ms Mx Dr Prof Rev Hon Gen Col Maj Capt Lt Sgt Adm Gov Sen Rep Pres Fr Mt Ft Messrs Mme Mlle e.g E.g i.e I.e eg ie cf Cf vs viz v approx Approx ca incl excl resp esp a.k.a w.r.t z.B d.h bzw',
);
/** These are abbreviations before a number or a label, and may be plain words elsewhere. */
const NUMBERING = wordSet(
  'no nos nr fig figs eq eqs eqn sec sect ch chap vol vols p pp art ref refs tab thm lem def prop cor alg app para ver rev op c b d est min max ext tel jan feb mar apr jun jul aug sep sept oct nov dec',
);
/** These may stand inside a sentence or at its end. */
const AMBIGUOUS = wordSet(
  'etc al inc ltd co corp bros jr sr st ave blvd rd dept univ assn govt ed eds misc ibid oz lb lbs ft sq yr yrs hr hrs avg spp sp',
);
/** Words that open sentences and are hardly ever part of a name. */
const OPENERS = wordSet(
  'A An The This That These Those It Its He His She Her They Their We Our You Your I My There Here In On At By For From To With Without As If When While Where What Which Who Why How After Before Since Because Although Though But And Or So Yet However Then Thus Therefore Also Both Each Every All Some Many Most No Not None One Other Such See Use Note Today Later Now Do Does Is Are',
);

function endsSentence(before: string, stop: string, after: string): boolean {
  if (/^[。！？]/.test(stop)) return true;
  const following = /^\s[\s\u200B]*(\S.*)/s.exec(after)?.[1];
  if (following === undefined) return after !== '' && after.trim() === '';
  if (/^[,;:.)\]]+(\s|$)/.test(following)) return false;
  const next = /^["'“‘«([¿¡]*([\p{L}\p{N}]*)/u.exec(following)![1]!;
  const lowerCase = /^\p{Ll}+$/u.test(next);
  const word = lastWord(before);

  if (/^(\.\.|…)/.test(stop) || /\.\s$/.test(before)) return OPENERS.has(next) && next !== 'I';
  if (!stop.startsWith('.')) return !lowerCase && (OPENERS.has(next) || !/^(Yahoo|Jeopardy)$/.test(word));
  if (/^\.["'”’»)\]]/.test(stop)) return !lowerCase;
  if (LEADING.has(word)) return false;
  if (/^\s*(\d{1,3}(\.\d+)*|[a-z])$/.test(before)) return false;
  if (NUMBERING.has(word.toLowerCase()) && /^(\(?[\d\uFFFC]|[A-Z]\.?\d|[IVX]+\b)/.test(following))
    return false;
  if (/^\p{Lu}$/u.test(word)) return !isInitial(before, following, next);
  if (AMBIGUOUS.has(word.toLowerCase()) || /^(\p{L}{1,2}\.)+\p{L}$/u.test(word)) {
    const endsOften = /^(etc|[ap]\.m)$/.test(word) && /^\p{Lu}\p{Ll}/u.test(following) && !/day$/.test(next);
    return endsOften || (OPENERS.has(next) && !following.startsWith('('));
  }
  // Before lower case, a short word with a stop is more often an abbreviation that is not listed.
  return (
    !lowerCase || !(NUMBERING.has(word.toLowerCase()) || /^\p{L}$|^[b-df-hj-np-tv-xz]{2,4}$/u.test(word))
  );
}

function lastWord(text: string): string {
  let start = text.length;
  while (start > 0 && /[\p{L}\p{N}.'’°]/u.test(text[start - 1]!)) start--;
  return text.slice(start);
}

/** Tells "John F. Kennedy" and "E. coli" from "It is written in C. Python is not." */
function isInitial(before: string, following: string, next: string): boolean {
  if (/^\p{Lu}\./u.test(following)) return true;
  if (OPENERS.has(next) || /^\p{Lu}$/u.test(next)) return false;
  const labelled = /\b(vitamin|plan|type|class|grade|group|appendix|option|hepatitis|war|in|than) .$/i;
  return !labelled.test(before) || /^\p{Ll}/u.test(next);
}
