import { has } from '../language/grammar.js';
import { isReporting } from '../language/reporting.js';
import { tag } from '../language/tagger.js';
import { wordSet } from '../language/word-set.js';

const DENYING = wordSet('no not never none nobody neither few');

/** What a sentence says that somebody reports: "Li et al. found that tin melts." gives "Tin melts.". Else null. */
export function reportedIn(text: string): string | null {
  const start = startOfReport(text) ?? /^According to [^,]+, /.exec(text)?.[0].length;
  return start === undefined
    ? null
    : text.slice(start).replace(/^\p{Ll}(?=\p{Ll}*\b)/u, (first) => first.toUpperCase());
}

function startOfReport(text: string): number | undefined {
  const tokens = tag(text);
  const that = tokens.findIndex(({ text }) => text === 'that');
  const verb = tokens[that - 1];
  if (that < 2 || !verb || !isReporting(verb)) return undefined;
  const before = tokens.slice(0, that - 1);
  // In "the claim that" and "Li's claim that" it is a noun.
  const isNoun =
    has(before.at(-1), 'DET', 'ADJ', 'ADP', 'PART') ||
    /^(?:his|her|its|their|our|my)$/i.test(before.at(-1)!.text);
  const saysMore = before.some((word) => has(word, 'VERB', 'SCONJ') || DENYING.has(word.lemma));
  return isNoun || saysMore ? undefined : tokens[that + 1]?.start;
}
