import { coverage, termsOf, wordsOf } from '../../language/terms.js';
import { coreWords, ROLES, showValue } from '../declarations/setting.js';
import { isFileName } from '../files/kinds.js';
import { describeSetting, settingsNamed, strengthOf, type Candidate } from './candidates.js';
import { rewrite, valuesAgree } from './compare-values.js';
import { compareDescribed } from './described.js';
import type { Comparison } from './outcome.js';
import type { Surroundings } from '../codebase.js';
import type { Line } from './page.js';
import { isPlainValue } from './plain-value.js';
import { statedDefaults, type StatedDefault } from './stated-values.js';
import { subjectsAt, type Subject } from './subjects.js';

/** Each comparison carries its whole sentence, so their number is bounded. */
const MOST_VALUES = 30;

/** Holds the defaults and limits in a sentence against the code's. */
export async function compareValues(line: Line, project: Surroundings): Promise<Comparison[]> {
  const comparisons: Comparison[] = [];
  let isNamed = false;
  for (const stated of statedDefaults(line).slice(0, MOST_VALUES)) {
    const found = await candidatesFor(line, stated, project);
    isNamed ||= found !== null;
    const comparison = found && isPlainValue(line.marked, stated.span) && compare(line, stated, found);
    if (
      comparison &&
      !comparisons.some((other) => other.stated.start === stated.span.start) &&
      (comparison.agrees ||
        !(
          stated.isConditional ||
          isOfAnother(stated, found) ||
          isOneOfMany(stated, found, project) ||
          isNestedElsewhere(stated, found, project)
        ))
    )
      comparisons.push(comparison);
  }
  return isNamed ? comparisons : compareDescribed(line, project);
}

/** In the entry for `idleTimeout`, "the default server-side timeout" is somebody else's. */
function isOfAnother({ description }: StatedDefault, [candidate]: readonly Candidate[]): boolean {
  const terms = termsOf(description.replace(/maximum/i, 'max'));
  return terms.length > 1 && coverage(terms, new Set(termsOf(candidate?.name ?? ''))) < 0.5;
}

/** A large program has many a `mode` and `type`. If it has the stated text beside the name, that is another one's default. */
function isOneOfMany(
  { value, isQuoted }: StatedDefault,
  candidates: readonly Placed[],
  { index }: Surroundings,
): boolean {
  if (value.kind !== 'text') return false;
  // "Default: `keyPrefix`" names another option.
  if (value.text.startsWith('--')) return true;
  const last = value.text.split('.').at(-1)!;
  if (
    !isQuoted &&
    /^[a-z]+[A-Z]|^\w+_\w|^[A-Z]\w*$/.test(last) &&
    index.hasName(last) &&
    wordsOf(last).length > 1
  )
    return true;
  if (
    !isQuoted &&
    /^[a-z]\w*(?:\.[a-z]\w*)+$/i.test(value.text) &&
    !isFileName(value.text) &&
    index.hasName(last)
  )
    return true;
  const name = candidates[0]?.name ?? '';
  if (coreWords(name).length > 1 || candidates.some(isOwned)) return false;
  const isBeside = (line: string): boolean => line.includes(name) && line.split(/['"]/).includes(value.text);
  return index
    .filesWithAll(termsOf(`${name} ${value.text}`))
    .some((file) => file.hasSettings && file.text.split('\n').some(isBeside));
}

/** Settings are often declared in groups, so that `pool_max_size` is written as `max_size`, in a form that is not read. */
function isNestedElsewhere(
  { value }: StatedDefault,
  [candidate]: readonly Candidate[],
  { index }: Surroundings,
): boolean {
  const tail = /^[a-z]+_([a-z]+_\w+)$/.exec(candidate?.name ?? '')?.[1];
  const literal = showValue(value).split(' ')[0]!.replace(/\W/g, '.');
  const declaration = new RegExp(String.raw`\b${tail}\W? ?[=:] ?\w+\(\s*${literal}(?!\w)`, 'i');
  return (
    !!tail && index.filesWith(tail, (file) => file.hasSettings).some(({ text }) => declaration.test(text))
  );
}

interface Placed extends Candidate {
  /** How well its function, class and file fit the headings above the sentence. */
  readonly fit: number;
  /** The sentence or its entry is about this name, rather than only near it. */
  readonly isNamed: boolean;
  /** So many files use the name that several things are likely to go by it. */
  readonly isWidespread: boolean;
}

/** Null where the sentence names nothing, and may instead describe a setting in words. */
async function candidatesFor(
  line: Line,
  stated: StatedDefault,
  project: Surroundings,
): Promise<Placed[] | null> {
  const inCode = /`([^`]+)`/.exec(stated.description)?.[1];
  const described: Subject[] = stated.description
    ? [{ name: inCode ?? stated.description.replace(/^(?:of|for) (?:the )?/, ''), isCode: !!inCode }]
    : [];
  for (const { name, isCode, isPassing } of [...described, ...subjectsAt(line, stated.cue)]) {
    const path = name.split('.').filter(Boolean);
    const own = path.pop() ?? '';
    const around = [...path, ...line.sentence.outline.map((text) => text.slice(0, 40)), stemOf(project.name)];
    const context = new Set(
      termsOf(around.join(' ')).filter((term) => !termsOf(own).includes(term) && !VAGUE.has(term)),
    );
    const owners = new Set([
      ...path,
      ...line.sentence.outline.flatMap((text) => /^[\w$.# ]*?([\w$]+)\(/.exec(text)?.[1] ?? []),
    ]);
    const candidates = await settingsNamed(own, [...context, ...termsOf([...owners].join(' '))], project);
    if (candidates.length > 0 || isCode) {
      const isWidespread =
        project.index.filesWith(own, (file) => file.hasSettings, WIDESPREAD).length === WIDESPREAD;
      return candidates.map((candidate) => ({
        ...candidate,
        fit:
          fitOf(candidate, context, project) +
          (candidate.scope.some((around) => owners.has(around)) ? OWNER : 0),
        isNamed: !isPassing,
        isWidespread: isWidespread && !/default/i.test([candidate.name, ...candidate.scope].join()),
      }));
    }
  }
  return null;
}

const WIDESPREAD = 10;
const HOME = 100;
/** For a setting of the very function or class that the sentence stands under. */
const OWNER = 10;
const VAGUE = new Set(termsOf('options opts default config index readme new constructor init api get set'));
const stemOf = (name: string): string => name.replace(/^.*\/|\..*$/g, '');

function fitOf({ scope, file }: Candidate, context: ReadonlySet<string>, project: Surroundings): number {
  const owners = [...scope, stemOf(file.name)].map((owner) =>
    termsOf(owner).filter((term) => !VAGUE.has(term)),
  );
  const named = owners.filter((terms) => terms.length > 0 && coverage(terms, context) === 1).flat();
  // In a repository of several packages, the document's own comes before any heading.
  const home = project.manifests[0]?.file.name.replace(/[^/]*$/, '') ?? '';
  return new Set(named).size + (file.name.startsWith(home) ? HOME : 0);
}

function compare(line: Line, stated: StatedDefault, candidates: readonly Placed[]): Comparison | null {
  const agreement = (candidate: Candidate): boolean | null => valuesAgree(stated.value, candidate);
  const rank = (candidate: Placed): number =>
    strengthOf(candidate) + (strengthOf(candidate) >= ROLES.indexOf('annotated') ? 10 * candidate.fit : 0);
  const ranked = candidates
    .filter((candidate) => candidate.role !== 'assigned')
    .sort((a, b) => rank(b) - rank(a));
  const best = ranked.find((candidate) => agreement(candidate) !== null);
  if (!best) return ofAnotherKind(line, stated, ranked);
  const peers = ranked.filter((candidate) => rank(candidate) === rank(best));
  const confirming = peers.find(agreement);
  if (confirming) return { ...cite(line, stated, confirming), agrees: true };
  if (candidates.some((other) => other !== best && castsDoubt(other, best, agreement(other), stated)))
    return null;
  const isCommonplace =
    best.role === 'initial' && stated.value.kind !== 'number' && /^[a-z]+$/.test(best.name);
  if (isCommonplace && best.scope.length > 0 && best.fit % HOME === 0 && candidates.length > 3) return null;
  const isUnanimous = peers.every(
    (peer) => agreement(peer) === null || showValue(peer.value) === showValue(best.value),
  );
  return {
    ...cite(line, stated, best),
    agrees: false,
    isGuess:
      !isUnanimous ||
      !best.isNamed ||
      (!isOwned(best) &&
        (best.isWidespread || candidates.some((other) => isRival(other, best, agreement(other))))),
    fix: rewrite(line.marked, stated, best),
  };
}

/** With nothing to tie the sentence to one of them, another setting of the name that could be meant leaves a guess. */
function isRival(other: Placed, best: Placed, agrees: boolean | null): boolean {
  if (agrees) return other.role === 'default' || other.value.kind !== 'boolean';
  return agrees === false && other.role === best.role && showValue(other.value) !== showValue(best.value);
}

const isOwned = ({ fit }: Placed): boolean => fit % HOME >= OWNER;

function cite(line: Line, { span }: StatedDefault, candidate: Candidate): Omit<Comparison, 'agrees'> {
  return {
    line,
    stated: span,
    statement: describeSetting(candidate),
    file: candidate.file,
    span: candidate.span,
  };
}

/** A text where the code has false, or nothing where it has a number. Either may stand for the other, so it is a guess. */
function ofAnotherKind(
  line: Line,
  stated: StatedDefault,
  [best, ...others]: readonly Placed[],
): Comparison | null {
  if (best?.role !== 'default' || !best.isNamed || coreWords(best.name).length < 2) return null;
  const { kind } = best.value;
  const isOff = /^(?:false|0|-1|"")$/.test(showValue(best.value));
  const isAtOdds =
    stated.value.kind === 'nothing'
      ? /number|text|boolean/.test(kind) && !isOff
      : stated.value.kind === 'text' && kind === 'boolean' && !!stated.isQuoted;
  const isAlone = others.every(
    ({ value, role }) =>
      role !== 'default' || !/number|text/.test(value.kind) || showValue(value) === showValue(best.value),
  );
  return isAtOdds && isAlone ? { ...cite(line, stated, best), agrees: false, isGuess: true } : null;
}

/** Whether the sentence may be about `other` rather than `best`, and be right. */
function castsDoubt(other: Placed, best: Placed, agrees: boolean | null, stated: StatedDefault): boolean {
  if (agrees === null && best.role === 'implied')
    return other.value.kind !== 'nothing' && (other.role !== 'assigned' || other.file === best.file);
  if (agrees === null)
    return other.role === 'default' && other.value.kind !== 'reference' && other.fit > best.fit;
  if (!agrees || other.fit < best.fit - HOME / 2) return false;
  if (other.role === 'annotated') return strengthOf(best) < strengthOf(other);
  if (other.role === 'default' && other.file === best.file && !isOwned(best)) return true;
  // True and false turn up everywhere; the very number or text in another place is no coincidence.
  if (stated.value.kind !== 'boolean') return other.fit >= best.fit;
  return (
    best.role === 'implied' ||
    (other.role === 'default' && (other.fit >= best.fit || best.role !== 'default'))
  );
}
