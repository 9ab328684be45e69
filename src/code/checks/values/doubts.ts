// Reasons to think that a sentence is right, although the setting that it was held against says otherwise.
import { escapeRegExp } from '../../../core/regexp.js';
import { coverage, termsOf, wordsOf } from '../../../language/terms.js';
import type { Surroundings } from '../../codebase.js';
import { coreWords, showValue } from '../../settings/setting.js';
import { isFileName } from '../../files/kinds.js';
import { strengthOf, type Placed } from './candidates.js';
import { valuesAgree } from './compare.js';
import type { Line } from '../../page/page.js';
import { otherValuesIn, type StatedDefault } from './stated.js';
import type { Subject } from '../../page/subjects.js';

export interface Disagreement {
  readonly line: Line;
  readonly stated: StatedDefault;
  readonly subject: Subject;
  readonly best: Placed;
  /** The other settings of the name. */
  readonly others: readonly Placed[];
}

/**
 * Whether the sentence can only be about `best`: it stands under its owner, or a small project gives the name no other
 * value. A large one has the same option in several layers, and often declares it in a table that is not read.
 */
export function isCertain({ stated, best, others }: Disagreement, { table }: Surroundings): boolean {
  const isAtOdds = ({ value, role, isOwned, isHome }: Placed): boolean =>
    isOwned === best.isOwned &&
    isHome === best.isHome &&
    value.kind !== 'nothing' &&
    role !== 'implied' &&
    (role !== 'assigned' || !/computed|reference/.test(value.kind)) &&
    showValue(value) !== showValue(best.value);
  // A field or a constant with a one-word name may be a label or a state, and a test of a flag states no default.
  const isDistinct = best.isOwned || coreWords(best.name).length > 1 || /default/i.test(best.scope.join());
  const isDeclared = best.role === 'default' || (best.role !== 'implied' && isDistinct);
  // Code may fill in a pattern later, as it adds a date to a file's name.
  const isExtended =
    stated.value.kind === 'text' &&
    best.value.kind === 'text' &&
    /[%{<[$]/.test(stated.value.text.replace(best.value.text, '')) &&
    stated.value.text.includes(best.value.text);
  return isDeclared && !isExtended && (best.isOwned || !table.isLarge) && !others.some(isAtOdds);
}

/** With one doubt it is a guess. With more, or with a ready explanation, nothing is said. */
export function doubtsAbout(disagreement: Disagreement, project: Surroundings): number {
  const { stated, subject, best, others } = disagreement;
  if (isExplained(disagreement, project)) return Infinity;
  const name = subject.name.split('.').at(-1)!;
  const holder = best.scope.find((around) => !/^(?:options|opts|config|settings)$/.test(around));
  const isLabelled = /default/i.test(`${best.name} ${holder}`);
  const isRival = (other: Placed): boolean =>
    valuesAgree(stated.value, other)
      ? other.role === 'default' ||
        other.value.kind !== 'boolean' ||
        (other.role === 'implied' && !!best.isPair && !isLabelled)
      : strengthOf(other) === strengthOf(best) &&
        other.value.kind === best.value.kind &&
        showValue(other.value) !== showValue(best.value);
  const isFar =
    project.table.isLarge &&
    !isLabelled &&
    !(best.name === name && /^[A-Z\d_]+$/.test(name) && best.scope.length === 0);
  const untied = [
    isFar,
    isFar && isQuotedElsewhere(name, best, project),
    others.some(isRival),
    !isLabelled &&
      project.index.filesWith(name, (file) => file.hasSettings, WIDESPREAD).length === WIDESPREAD,
    // The code has the very name, and this is only something spelt like it.
    !isLabelled && best.name !== name && !/^-/.test(name) && subject.isCode && project.index.hasName(name),
    // An entry deep in an object of defaults belongs to some part that the sentence does not mention.
    !!best.isPair && best.scope.slice(1).some((around) => /default/i.test(around)) && !isLabelled,
  ];
  return [!!subject.isPassing, ...(best.isOwned ? [] : untied)].filter(Boolean).length;
}

/** A name that so many files use is likely to be that of several things. */
const WIDESPREAD = 10;

function isQuotedElsewhere(name: string, { file, span }: Placed, { index }: Surroundings): boolean {
  const quoted = new RegExp(`['"]-*${wordsOf(name).map(escapeRegExp).join('[-_]?')}['"]`, 'gi');
  return index
    .filesWithAll(termsOf(name))
    .some(
      (other) =>
        other.hasSettings &&
        [...other.text.matchAll(quoted)].some(
          ({ index: at }) => other !== file || at < span.start || at > span.end,
        ),
    );
}

function isExplained(disagreement: Disagreement, project: Surroundings): boolean {
  const { line, stated, best, others } = disagreement;
  return (
    stated.isConditional ||
    isOfAnother(stated, best) ||
    isReference(stated, best, project) ||
    (!stated.isRestated && otherValuesIn(line, stated).some((value) => valuesAgree(value, best))) ||
    others.some((other) => mayBeMeant(other, best, stated)) ||
    (!best.isOwned && isUnreadElsewhere(stated, best, project))
  );
}

/** In the entry for `idleTimeout`, "the default server-side timeout" is somebody else's. */
function isOfAnother({ description }: StatedDefault, { name }: Placed): boolean {
  const terms = termsOf(description.replace(/maximum/i, 'max'));
  return terms.length > 1 && coverage(terms, new Set(termsOf(name))) < 0.5;
}

/** "Default: `keyPrefix`" names another option, and a cross-reference shows only part of its target. */
function isReference({ value, isQuoted }: StatedDefault, best: Placed, { index }: Surroundings): boolean {
  if (value.kind !== 'text' || isQuoted) return false;
  const last = value.text.split('.').at(-1)!;
  if (value.text.startsWith('--') || showValue(best.value).endsWith(`.${last}"`)) return true;
  const isName =
    last === value.text ? !last.includes('-') && wordsOf(last).length > 1 : !isFileName(value.text);
  return isName && index.hasName(last);
}

/** Whether the sentence may be about `other` rather than `best`, and be right. */
function mayBeMeant(other: Placed, best: Placed, stated: StatedDefault): boolean {
  const agrees = valuesAgree(stated.value, other);
  if (agrees === null && best.role === 'implied')
    return other.value.kind !== 'nothing' && (other.role !== 'assigned' || other.file === best.file);
  if (agrees === null)
    return other.role === 'default' && other.value.kind !== 'reference' && other.fit > best.fit;
  if (!agrees || (best.isHome && !other.isHome) || (best.isOwned && !other.isOwned)) return false;
  if (other.role === 'annotated') return strengthOf(best) < strengthOf(other);
  if (other.role === 'default' || (other.role === 'initial' && !other.isPair))
    return other.name === best.name || other.fit >= best.fit;
  // True and false turn up everywhere; the very number or text in another place is no coincidence.
  return stated.value.kind === 'boolean'
    ? best.role === 'implied' ||
        (best.role === 'initial' && other.role === 'assigned' && other.file === best.file)
    : other.fit >= best.fit;
}

/** Whether the code has the stated value beside the name, in a form that is not read as a setting. */
function isUnreadElsewhere(
  { value }: StatedDefault,
  { name, value: actual }: Placed,
  { index }: Surroundings,
): boolean {
  const filesWith = (word: string): string[] =>
    index.filesWith(word, (file) => file.hasSettings, 200).map(({ text }) => text);
  // A large program has many a `mode` and `type`.
  if (value.kind === 'text' && coreWords(name).length === 1) {
    // A line that has both values lists the choices.
    const isBeside = (line: string): boolean =>
      line.includes(name) &&
      line.split(/['"]/).includes(value.text) &&
      !line.replaceAll("'", '"').includes(showValue(actual));
    return filesWith(name).some((text) => text.includes(value.text) && text.split('\n').some(isBeside));
  }
  // Settings are often declared in groups, so that `pool_max_size` is written as `max_size=Option(5)`.
  const tail = /^[a-z]+_([a-z]+_\w+)$/.exec(name)?.[1];
  const literal = showValue(value).split(' ')[0]!.replace(/\W/g, '.');
  const declaration = new RegExp(String.raw`\b${tail}\W? ?[=:] ?\w+\(\s*${literal}(?!\w)`, 'i');
  return !!tail && filesWith(tail).some((text) => declaration.test(text));
}
