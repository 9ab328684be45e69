import { has } from '../language/grammar.js';
import { asVerb, tag } from '../language/tagger.js';
import { wordSet } from '../language/word-set.js';

const REPORTING = wordSet(
  'report find show say state note write argue claim conclude estimate observe suggest demonstrate explain confirm',
);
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
  if (that < 2 || !verb || !REPORTING.has(asVerb(verb.text) ?? verb.lemma)) return undefined;
  const before = tokens.slice(0, that - 1);
  // In "the claim that" and "Li's claim that" it is a noun.
  const isNoun =
    has(before.at(-1), 'DET', 'ADJ', 'ADP', 'PART') ||
    /^(?:his|her|its|their|our|my)$/i.test(before.at(-1)!.text);
  const saysMore = before.some((word) => has(word, 'VERB', 'SCONJ') || DENYING.has(word.lemma));
  return isNoun || saysMore ? undefined : tokens[that + 1]?.start;
}
