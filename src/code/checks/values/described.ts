import { findQuantities, type Quantity } from '../../../language/quantities.js';
import { tag, type Token } from '../../../language/tagger.js';
import { coverage, termsOf } from '../../../language/terms.js';
import { coreWords, showValue, type Setting } from '../../settings/setting.js';
import { describeSetting, settingsNamed, settingsWhere, type Candidate } from './candidates.js';
import { rewrite, valuesAgree } from './compare.js';
import type { Comparison } from '../outcome.js';
import type { Surroundings } from '../../codebase.js';
import type { Line } from '../../page/page.js';
import { isPlainValue } from './plain.js';
import { writtenQuantity } from './stated.js';

const MOST_FILES = 30;
const FEWER_FILES = 5;
/** In a huge project only a file with one is worth parsing. */
const NUMERIC_CONSTANT = /(?:[A-Z]{2}|[dD]efault[A-Z]\w*)(?::? [\w.]+)? = \(?\d/;
/** A longer sentence is a list or a table. */
const LONGEST = 1000;

/** "Uploads are limited to 10 MB" against `MAX_UPLOAD_BYTES`: the words near a number must spell the name. */
export async function compareDescribed(line: Line, project: Surroundings): Promise<Comparison[]> {
  // Blanks keep the offsets, and let `20` be followed by its unit.
  const text = line.marked.replace(/`(\d[\d,._]*)` /g, ' $1 \0').replace(/ \0(\w+)/g, ' $1 ');
  const { isLarge } = project.table;
  // Among the names of a large project, some would fit any number, so there it must be in figures or be called a default.
  const saysDefault = /\bdefault/i.test(text);
  if (isLarge && !saysDefault && !/\d/.test(text)) return [];
  if (text.length > LONGEST || line.sentence.role === 'heading' || line.field !== undefined) return [];
  const quantities = findQuantities(text).filter((quantity) => isStated(quantity, text));
  if (quantities.length === 0 || quantities.length > 4 || SUPPOSITION.test(text)) return [];
  if (line.mentions.some(({ kind, text: target }) => kind === 'link' && target.startsWith('http'))) return [];
  if (isLarge && !quantities.some(({ unit }) => unit) && !UPPER_BOUND.test(text) && !saysDefault) return [];
  const files = project.index
    .search(termsIn(text), (file) => file.hasSettings, isLarge ? FEWER_FILES : MOST_FILES)
    .filter(({ text: code }) => !project.table.isHuge || NUMERIC_CONSTANT.test(code));
  const comparisons: Comparison[] = [];
  for (const quantity of quantities.filter(({ span }) => isPlainValue(text, span))) {
    const clause = clauseAround(text, quantity, quantities);
    // In the entry for one name, a single word is too little to point at another.
    const least = line.above[0]?.marked.startsWith('`') && !quantity.unit ? 4 : 1;
    const score = (setting: Setting): number => matchOf(setting, quantity, clause);
    const candidates = (await settingsWhere(files, (setting) => score(setting) >= least, project)).sort(
      (a, b) => score(b) - score(a),
    );
    const written = writtenQuantity(quantity);
    const comparable = candidates.filter((candidate) => valuesAgree(written.value, candidate) !== null);
    const confirming = comparable.find((candidate) => valuesAgree(written.value, candidate));
    const best = confirming ?? comparable[0];
    if (!best) continue;
    const isRival = (other: Candidate): boolean =>
      (score(other) === score(best) && showValue(other.value) !== showValue(best.value)) ||
      quantities.some((another) => valuesAgree(writtenQuantity(another).value, other));
    if (!confirming && comparable.some(isRival)) continue;
    const { file, span } = best;
    if (!confirming && !isSurelyMeant(best, quantity, clause)) continue;
    if (!confirming && !equates(clause, best.name) && (await hasNamesake(best, clause, project))) continue;
    // Words that only spell a name may describe something else.
    const isGuess = quantities.length > 1 || isLarge || (!confirming && !equates(clause, best.name));
    const fix = confirming ? undefined : rewrite(text, written, best);
    comparisons.push({
      line,
      agrees: !!confirming,
      isGuess,
      stated: quantity.span,
      statement: describeSetting(best),
      file,
      span,
      fix,
    });
  }
  return comparisons;
}

/** Examples, advice and conditions hold numbers of the writer's choosing. */
const SUPPOSITION =
  /\b(?:example|e\.g|instance|say|suppose|imagine|would|could|might|recommend\w*|consider|try|such as|like|above|below|following|here|our|your|because|this will|you (?:set|have|want|need))\b|^(?:if|when|with|to|set|setting|use|pass|passing|so|this (?:means|sets|limits|allows))\b|\b(?:set(?:ting)?|pass|use)\b.{0,40}(?:to|`) +[-\d]|\d,? or \d|\w=\d|\w: ?\d/i;

function isStated({ amount, unit, span }: Quantity, text: string): boolean {
  const before = text.slice(0, span.start);
  const isInCode = before.split('`').length % 2 === 0;
  const isLabel =
    /(?:\b(?:version|v|RFC|HTTP|step|section|issue|status|code|Python|Node(?:\.js)?) +|[#/§^])$/i.test(
      before,
    );
  return (
    !isInCode &&
    !isLabel &&
    (unit !== null || amount > 1) &&
    !/^[-–/^]\d|^`|^-[a-z]/.test(text.slice(span.end))
  );
}

interface Clause {
  readonly terms: ReadonlySet<string>;
  /** Those of the few words on either side of the number. */
  readonly near: ReadonlySet<string>;
  readonly text: string;
}

/** With several numbers in a sentence, each has the words up to the nearest joint on either side. */
function clauseAround(text: string, { span }: Quantity, all: readonly Quantity[]): Clause {
  const joint = all.length > 1 ? /[;,] | and | but / : /; /;
  const before = text.slice(0, span.start).split(joint).at(-1) ?? '';
  const after = text.slice(span.end).split(joint)[0] ?? '';
  const near = [
    ...termsIn(before)
      .filter((term) => !UNSPOKEN.has(term))
      .slice(-2),
    ...termsIn(after).slice(0, 2),
  ];
  return { terms: new Set(termsIn(`${before} ${after}`)), near: new Set(near), text: `${before}#${after}` };
}

function termsIn(text: string): string[] {
  return termsOf(
    text.replace(/\btim(?:es?|ed|ing)[ -]out\b/gi, 'timeout').replace(/\b(max|min)imum\b/gi, '$1'),
  );
}

const UPPER_BOUND =
  /\b(?:max(?:imum)?|limit(?:s|ed)?|at most|up to|cap(?:s|ped)?|exceed(?:s|ing)?|(?:more|larger|longer|bigger|deeper|greater) than|over #(?! times))/i;
const LOWER_BOUND = /\b(?:min(?:imum)?\b|at least|(?:less|fewer|shorter|smaller) than)/i;
/** Words of a name that prose leaves to the unit or to "at most". */
const UNSPOKEN = new Set(termsOf('max min limit size count num number length len'));

const isConstantName = (name: string): boolean =>
  /^[A-Z_][A-Z\d_]+$|^[dD]efault[A-Z]/.test(name) && !name.includes('VERSION');

/** Only a constant is the one thing that its words describe, and one word needs a unit, a bound or "default" beside it. */
function isSurelyMeant({ name }: Setting, { unit }: Quantity, clause: Clause): boolean {
  const { words, spoken } = termsOfName(name);
  if (clause.text.includes(`\`${name}\``) && equates(clause, name)) return true;
  return isConstantName(name) && spoken.length > 0 && (words.length > 1 || !!unit || /default/i.test(name));
}

/** The files that a sentence's words lead to are few, and the constant that it means may be in any other. */
async function hasNamesake(
  { name, value }: Setting,
  { terms }: Clause,
  project: Surroundings,
): Promise<boolean> {
  return (await settingsNamed(name, [...terms], project)).some(
    (other) =>
      isConstantName(other.name) &&
      other.value.kind === value.kind &&
      showValue(other.value) !== showValue(value),
  );
}

/** `MAX_REDIRECTS` counts redirects, so it is not the number in "up to 100 titles", whatever words stand near. */
function countsOther(name: string, words: readonly string[], { text }: Clause): boolean {
  if (!tag(coreWords(name).at(-1)!).some(isPlural)) return false;
  const after = tag(text.slice(text.indexOf('#') + 1).trim());
  const counted = after.find((token) => isPlural(token) || !['ADJ', 'NOUN', 'PROPN'].includes(token.pos));
  // "Times" counts whatever the verb says.
  if (!counted || !isPlural(counted) || counted.lemma === 'time') return false;
  const phrase = after.slice(0, after.indexOf(counted) + 1);
  return !phrase.some((token) => termsOf(token.text).some((term) => words.includes(term)));
}

/** The tagger takes plurals such as "retries" for verbs. */
const isPlural = ({ text, lemma, pos }: Token): boolean =>
  (pos === 'NOUN' || pos === 'VERB') && text.endsWith('s') && !lemma.endsWith('s');

const nameTerms = new WeakMap<readonly string[], { words: string[]; spoken: string[] }>();

/** Every number in a manual is held against thousands of names, so their terms are kept. */
function termsOfName(name: string): { words: string[]; spoken: string[] } {
  const core = coreWords(name);
  if (!nameTerms.has(core)) {
    const words = termsOf(core.join(' '));
    nameTerms.set(core, {
      words: words.length < core.length ? [] : words,
      spoken: words.filter((word) => !UNSPOKEN.has(word)),
    });
  }
  return nameTerms.get(core)!;
}

/** How well a clause describes a setting; 0 if it does not. */
function matchOf({ name, role, value }: Setting, { unit }: Quantity, clause: Clause): number {
  const isAmount =
    value.kind === 'number'
      ? value.amount > 0
      : value.kind === 'reference' || (value.kind === 'text' && !!unit);
  if (!isAmount || (role !== 'default' && role !== 'initial')) return 0;
  const { words, spoken } = termsOfName(name);
  if (words.length === 0 || coverage(spoken.length > 0 ? spoken : words, clause.terms) < 1) return 0;

  const isConstant = isConstantName(name);
  const measured = value.kind === 'number' ? value.unit?.dimension : undefined;
  const dimension = measured ?? (TIMED.test(name) ? 'time' : undefined);
  const isSized = !dimension && unit?.dimension === 'bytes' && SIZED.test(name);
  const isNamed = words.length > 1 && equates(clause, name);
  if (dimension !== unit?.dimension && !isSized && !isNamed) return 0;
  if (!unit && !isNamed && spoken.length > 0 && !words.some((word) => clause.near.has(word))) return 0;

  const isUpper = words.includes('max') || words.includes('limit');
  const isLower = words.includes('min');
  if (isLower ? !LOWER_BOUND.test(clause.text) : LOWER_BOUND.test(clause.text) && !isUpper) return 0;
  const saysDefault = /\bdefault/i.test(clause.text);
  // A bound comes before its number, or else just after it.
  const isBound = isLower || (isUpper && UPPER_BOUND.test(clause.text.replace(/(#(?: \S+){0,3}).*/, '$1')));
  const isDeclared = isBound || (saysDefault && (role === 'default' || words.length > 1));
  const isSpelt = coverage(words, clause.terms) === 1 && (isConstant || words.length > 1);
  const isTold =
    /\b(?:is|are|to|after|every|for|port) +#|# times/.test(clause.text) ||
    (!!unit && /\bof +#/.test(clause.text));
  const counted = unit ? [] : termsIn(/# (?!times)(\w+)/.exec(clause.text)?.[1] ?? '');
  if (!isDeclared && (isUpper && !isSpelt ? !isNamed : coverage(counted, new Set(words)) < 1)) return 0;
  if (!isDeclared && !isNamed && !(isTold && (isSpelt || (isConstant && spoken.length > 0)))) return 0;
  if (spoken.length === 0 && !(words.length > 1 && termsIn(clause.text).join().includes(words.join())))
    return 0;
  if (!unit && !isNamed && countsOther(name, words, clause)) return 0;
  return 2 * words.filter((word) => clause.terms.has(word)).length + Number(isBound);
}

/** Whether the clause gives the number as the value of this very name. */
function equates({ text }: Clause, name: string): boolean {
  const lead = text.replace(/#.*/, '');
  return lead.includes(name) && EQUALS.test(lead.slice(lead.lastIndexOf(name) + name.length));
}

const EQUALS = /^`?(?: \w+)?(?:,? which)?(?: is| are| of| at|:| \(| =)(?: \w+ (?:to|at)| \w+ly)? *$/;
const TIMED = /timeout|delay|ttl|interval|age$|duration|wait|period|expir|time$|backoff/i;
const SIZED = /size|length|buffer|limit|max/i;
