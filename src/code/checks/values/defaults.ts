import { coverage, termsOf } from '../../../language/terms.js';
import type { Surroundings } from '../../codebase.js';
import { coreWords, ROLES, showValue } from '../../settings/setting.js';
import { describeSetting, settingsNamed, strengthOf, type Candidate, type Placed } from './candidates.js';
import { rewrite, valuesAgree } from './compare.js';
import { compareDescribed } from './described.js';
import { doubtsAbout, isCertain } from './doubts.js';
import type { Comparison } from '../outcome.js';
import type { Line } from '../../page/page.js';
import { isPlainValue } from './plain.js';
import { statedDefaults, type StatedDefault } from './stated.js';
import { subjectsAt, type Subject } from '../../page/subjects.js';

/** Each comparison carries its whole sentence, so their number is bounded. */
const MOST_VALUES = 30;

/** Holds the defaults and limits in a sentence against the code's. */
export async function compareValues(line: Line, project: Surroundings): Promise<Comparison[]> {
  const comparisons = new Map<number, Comparison>();
  let isNamed = false;
  for (const stated of statedDefaults(line).slice(0, MOST_VALUES)) {
    const found = await candidatesFor(line, stated, project);
    isNamed ||= found !== null;
    const comparison =
      found && isPlainValue(line.marked, stated.span) && compare(line, stated, found, project);
    if (comparison) comparisons.set(stated.span.start, comparison);
  }
  return isNamed ? [...comparisons.values()] : compareDescribed(line, project);
}

interface Found {
  readonly subject: Subject;
  readonly candidates: readonly Placed[];
}

/** Null where the sentence names nothing, and may instead describe a setting in words. */
async function candidatesFor(
  line: Line,
  stated: StatedDefault,
  project: Surroundings,
): Promise<Found | null> {
  const { outline } = line.sentence;
  const inCode = /`([^`]+)`/.exec(stated.description)?.[1];
  const described: Subject[] = stated.description
    ? [{ name: inCode ?? stated.description.replace(/^(?:of|for) (?:the )?/, ''), isCode: !!inCode }]
    : [];
  const home = project.manifests[0]?.folder ?? '';
  for (const subject of [...described, ...subjectsAt(line, stated.cue)]) {
    const path = subject.name.split('.').filter(Boolean);
    const own = path.pop() ?? '';
    const owners = [...path, ...outline.flatMap((text) => /^[\w$.# ]*?([\w$]+)\(/.exec(text)?.[1] ?? [])];
    const around = termsOf(
      [...path, ...outline.map((text) => text.slice(0, 40)), stemOf(project.name)].join(' '),
    );
    const context = new Set(around.filter((term) => !termsOf(own).includes(term) && !VAGUE.has(term)));
    const settings = await settingsNamed(own, [...context, ...termsOf(owners.join(' '))], project);
    if (settings.length === 0 && !subject.isCode) continue;
    const candidates = settings.map((candidate) => ({
      ...candidate,
      fit: fitOf(candidate, context),
      isOwned: candidate.scope.some((name) => owners.includes(name)),
      isHome: candidate.file.name.startsWith(home),
    }));
    return { subject, candidates };
  }
  return null;
}

const VAGUE = new Set(termsOf('options opts default config index readme new constructor init api get set'));
const stemOf = (name: string): string => name.replace(/^.*\/|\..*$/g, '');

function fitOf({ scope, file }: Candidate, context: ReadonlySet<string>): number {
  const owners = [...scope, stemOf(file.name)].map((owner) =>
    termsOf(owner).filter((term) => !VAGUE.has(term)),
  );
  return new Set(owners.filter((terms) => terms.length > 0 && coverage(terms, context) === 1).flat()).size;
}

/** The document's own package comes first, then the owner, then the headings, and then the kind of setting. */
function rankOf(candidate: Placed): number {
  const place = 100 * Number(candidate.isHome) + 10 * Number(candidate.isOwned) + candidate.fit;
  return strengthOf(candidate) + (strengthOf(candidate) >= ROLES.indexOf('annotated') ? 10 * place : 0);
}

function compare(
  line: Line,
  stated: StatedDefault,
  { subject, candidates }: Found,
  project: Surroundings,
): Comparison | null {
  const agreement = (candidate: Candidate): boolean | null => valuesAgree(stated.value, candidate);
  const cite = (candidate: Candidate): Omit<Comparison, 'agrees'> => ({
    line,
    stated: stated.span,
    statement: describeSetting(candidate),
    file: candidate.file,
    span: candidate.span,
  });
  const ranked = candidates.filter(({ role }) => role !== 'assigned').sort((a, b) => rankOf(b) - rankOf(a));
  const comparable = ranked.find((candidate) => agreement(candidate) !== null);
  const best = comparable ?? ofAnotherKind(stated, ranked);
  if (!best) return null;
  const confirming = ranked.find((peer) => rankOf(peer) === rankOf(best) && agreement(peer));
  if (confirming) return { ...cite(confirming), agrees: true };
  const isCommonplace =
    best.role === 'initial' && stated.value.kind !== 'number' && /^[a-z]+$/.test(best.name);
  if (isCommonplace && best.scope.length > 0 && best.fit === 0 && candidates.length > 3) return null;
  const others = candidates.filter((other) => other !== best);
  const disagreement = { line, stated, subject, best, others };
  const doubts = doubtsAbout(disagreement, project) + Number(!comparable);
  if (doubts > 1) return null;
  const isGuess = doubts > 0 || !isCertain(disagreement, project);
  const fix = stated.isDescribed ? undefined : rewrite(line.marked, stated, best);
  return { ...cite(best), agrees: false, isGuess, fix };
}

/** A text where the code has false, or nothing where it has a number. Either may stand for the other. */
function ofAnotherKind({ value, isQuoted }: StatedDefault, [best]: readonly Placed[]): Placed | undefined {
  if (best?.role !== 'default' || coreWords(best.name).length < 2) return undefined;
  const isOn =
    /number|text|boolean/.test(best.value.kind) && !/^(?:false|0|-1|"")$/.test(showValue(best.value));
  const isAtOdds =
    value.kind === 'nothing' ? isOn : value.kind === 'text' && best.value.kind === 'boolean' && isQuoted;
  return isAtOdds ? best : undefined;
}
