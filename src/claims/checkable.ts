// Model-free tests for what reasoning cannot settle. Each is narrow: a claim that slips past is still weighed,
// while one that is caught wrongly is never checked.

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;
const pattern = (...alternatives: string[]): RegExp => new RegExp(alternatives.join('|'), 'i');

const TASTE =
  anyOf(`beautiful ugly boring delicious disgusting overrated underrated awesome amazing awful terrible
  wonderful lovely gorgeous tasty fantastic dull elegant brilliant horrible superb charming annoying stunning`);
const OPINION = pattern(
  `^(?:I|we) (?:\\w+ly )?${anyOf('think feel believe love hate like prefer hope wish guess suspect')}\\b`,
  `\\b(?:in (?:my|our) (?:opinion|view)|to my mind|IMH?O)\\b|^personally\\b`,
  `\\b${anyOf('is are was were looks? sounds? tastes?')} (?:(?:\\w+ly|so|very|too|an?|the most|more) ){0,2}${TASTE}\\b`,
  `\\b(?:is|are|was|were) (?:\\w+ly )?the ${anyOf('best worst greatest finest coolest nicest prettiest funniest')}(?![- ](?:selling|known|preserved|conductor|common|picture|act))\\b`,
  `\\b(?:tastes?|looks?|sounds?) (?:much )?(?:better|worse|nicer) than\\b`,
  `^[\\w+#. -]{1,30} (?:is|are) (?:much |far |way )?(?:better|worse|nicer|prettier|cooler|tastier) than [\\w+#. -]{1,30}$`,
  `^(?:everyone|everybody|we all) (?:should|ought to)\\b`,
);

const VERB =
  anyOf(`add ask avoid bring buy call check choose click close configure consider copy create delete download
  edit enter explain follow give go ignore install make open pass preheat press put read remember remove replace restart
  run save see select send set show start stop take tell try turn type update use visit wash write`);
const OBJECT = anyOf(
  'the an? your this that these those it them me us all any some sure to out off on up how what npm pip git',
);
const INSTRUCTION = pattern(
  `^(?:please|do not|don't|let's)\\b`,
  `^(?:(?:first|then|next|now|always|never),? )?${VERB} ${OBJECT}\\b`,
);

const SHARED_BY_ALL =
  anyOf(`solar planet galaxy sun moon bod universe atmosphere world species eyes brain blood sleep
  ancestors cells genes`);
const PRIVATE = pattern(
  `^I(?:'m|'ve|'ll| )|\\bmy (?!Name\\b)`,
  `^we (?!${anyOf('can all use need see get breathe know')}\\b)`,
  `^our (?!${SHARED_BY_ALL}|Name\\b)|\\bour ${anyOf('company team office product customers? users revenue family servers?')}\\b`,
);
const OFFICE = anyOf('president prime_minister ceo champion');
const CHANGING = pattern(
  `\\b(?:right now|at the moment|tonight|tomorrow|yesterday|this (?:morning|afternoon|evening|week|weekend|month|quarter)|(?:last|next) (?:night|week|month|quarter))\\b`,
  `\\b(?:current|latest|today's) (?:\\w+ )?(?:price|version|release|weather|temperature|score|rate|${OFFICE})\\b`,
  `\\b(?:raining|snowing|sunny|trading|trades|costs?|price|stock|weather|${OFFICE})\\b.*\\b(?:today|currently)\\b|\\bcurrently (?:trad|cost|worth|rain)`,
);

const ENGLISH = new Set(
  `the of and to is are was were that it for with as by on at from be has have had not can will than this or you
  his her their they which does do did if more`.split(/\s+/),
);
const FOREIGN = new Set(
  `el los las es son una del por que está en y la le les est sont une des du dans et pas il de der die das ist sind
  ein eine und nicht von hat liegt im è sono di della che gli é são não uma os da het een zijn van niet är och det
  jest się są nie bir ve adalah yang dan er og un au`.split(/\s+/),
);

/** Why reasoning alone cannot settle a claim, as a sentence; null if it can try. */
export function whyUnverifiable(claim: string): string | null {
  if (!isEnglish(claim))
    return 'The claim does not seem to be in English, the only language that the verifier reads.';
  const unquoted = unquote(claim);
  if (OPINION.test(unquoted)) return 'This is an opinion, so it is neither true nor false.';
  if (INSTRUCTION.test(unquoted)) return 'This is an instruction, so it is neither true nor false.';
  if (isOpenQuestion(unquoted)) {
    return 'This is an open question. Give a statement, or a question with a yes or no answer.';
  }
  if (/^if\b/i.test(unquoted)) return null;
  if (PRIVATE.test(unquoted)) return 'This is a private fact, which no model can know. It needs a source.';
  if (CHANGING.test(unquoted))
    return 'This changes too fast for a model to know it. It needs a current source.';
  return null;
}

/** A source can settle a private or changing fact, and show an instruction to be wrong. It can only share an opinion. */
export function canEvidenceSettle(claim: string): boolean {
  return isEnglish(claim) && !isOpenQuestion(claim) && !OPINION.test(unquote(claim));
}

/** Quotations and titles ("Life is Beautiful", "The Tonight Show") say nothing of the claim's own kind. */
function unquote(claim: string): string {
  return claim
    .replace(/"[^"]*"|“[^”]*”/g, 'it')
    .replace(/(?<= )\p{Lu}\p{Ll}+/gu, 'Name')
    .replaceAll('’', "'");
}

function isOpenQuestion(text: string): boolean {
  return /^(?:who|what|when|where|why|how|which)\b[^,]*\?$/i.test(text);
}

export function isEnglish(text: string): boolean {
  const count = (letters: RegExp): number => text.match(letters)?.length ?? 0;
  if (count(/\p{Script=Latin}/gu) < count(/\p{L}/gu) / 2) return false;
  // Names keep their own language, so past the first word only lower-case ones count, and not a name's particle.
  const prose = text.replace(/(?<=\p{Lu}\p{L}+) (?:d[aeiu]|del|della|der|v[ao]n|la|le)(?= \p{Lu})/gu, '');
  const words = (prose.match(/[\p{L}']+/gu) ?? []).map((word, index) =>
    index === 0 ? word.toLowerCase() : word,
  );
  const english = words.filter((word) => ENGLISH.has(word)).length;
  const foreign = words.filter(
    (word) => FOREIGN.has(word) || /^\p{Ll}*[^\P{Ll}a-z]\p{Ll}*$/u.test(word),
  ).length;
  const lowerCase = words.filter((word) => /^\p{Ll}/u.test(word)).length;
  return foreign <= 2 * english || foreign < lowerCase / 3 || (foreign === 1 && FOREIGN.has(words[0]!));
}
