import { isIdentifier, tokensOf } from '../../language/words.js';
import { createPause } from '../../core/pace.js';
import { termsOf, wordsOf } from '../../language/terms.js';
import type { Passage } from '../../reasoning/request.js';
import { untilAborted } from '../../system/until-aborted.js';
import { isProduct, isProse } from '../../code/files/kinds.js';
import { isRecordPath } from '../../code/files/records.js';
import type { ProjectFile, ReadProse } from '../../code/files/project-file.js';
import type { ProjectIndex } from '../../code/files/project-index.js';
import { unitsOf, type Unit } from '../sources/units.js';

export interface Query {
  readonly claim: string;
  /** Where the claim stands, if it stands in a document. */
  readonly origin: { readonly path: string; readonly text: string; readonly subject?: string } | null;
  /** Documents that are compared with the claim's own as its equals. Only a named source stands above it. */
  readonly peers?: ReadonlySet<string>;
}

const MOST_FILES = 6;
const MOST_PASSAGES = 3;
const UNITS_AT_ONCE = 500;
/** The share of a claim's weight that a passage must have. A named source was chosen for its subject; a project's file was not. */
const LEAST_SHARE = { source: 0.3, project: 0.65 };

/** The few passages that speak of what a claim speaks of, best first. Its own document and its copies are left out. */
export async function findPassages(
  query: Query,
  index: ProjectIndex,
  read: ReadProse,
  signal: AbortSignal,
): Promise<Passage[]> {
  const terms = [...new Set(termsOf(query.claim))].filter((term) => !/^\d/.test(term));
  const standsInSource = !!query.origin && !!index.fileAt(query.origin.path)?.isSource;
  const isPeer = (file: ProjectFile): boolean =>
    !!query.peers?.has(file.path) && (standsInSource || !file.isSource);
  const isOther = (file: ProjectFile): boolean => file.path !== query.origin?.path && !isPeer(file);
  const isOfProject = (file: ProjectFile): boolean =>
    !isRecordPath(file.name, true) && (isProse(file.name) || isProduct(file.name));
  const files = [
    ...index.search(terms, (file) => isOther(file) && file.isSource, MOST_FILES),
    ...(terms.length < 3
      ? []
      : index.search(terms, (file) => isOther(file) && !file.isSource && isOfProject(file), MOST_FILES)),
  ];
  const weights = terms.map((term) => index.weightOf(term));
  const weightOf = (has: (term: string) => boolean): number =>
    terms.reduce((sum, term, at) => (has(term) ? sum + weights[at]! : sum), 0);
  const whole = weightOf(() => true);
  const shareOf = (units: readonly Unit[]): number =>
    weightOf((term) => units.some((unit) => unit.terms.has(term))) / whole;
  const [isCopy, hasSameSubject] = [copyTest(query), subjectTest(query)];
  const pause = createPause(signal);
  const found: { passage: Passage; share: number }[] = [];
  for (const file of files) {
    const units: Unit[] = [];
    const eligible: { at: number; share: number }[] = [];
    for (const [position, unit] of (await untilAborted(unitsOf(file, read), signal)).entries()) {
      if (position % UNITS_AT_ONCE === 0) await pause();
      if (isCopy(unit)) continue;
      const share = shareOf([unit]);
      if (share > 0 && (file.isSource || hasSameSubject(unit))) eligible.push({ at: units.length, share });
      units.push(unit);
    }
    for (const { at } of eligible.sort((a, b) => b.share - a.share).slice(0, 2)) {
      const window = file.isSource ? widen(units, at, shareOf) : units.slice(at, at + 1);
      const share = shareOf(window);
      if (share < LEAST_SHARE[file.isSource ? 'source' : 'project']) continue;
      const span = { start: window[0]?.span.start ?? 0, end: window.at(-1)?.span.end ?? 0 };
      const passage = { text: window.map(({ text }) => text).join(' '), source: file.sourceOf(span) };
      found.push({ passage: file.isSource ? passage : { ...passage, incidental: true }, share });
    }
  }
  const distinct = new Map(
    found.sort((a, b) => b.share - a.share).map(({ passage }) => [passage.text, passage]),
  );
  return [...distinct.values()].slice(0, MOST_PASSAGES);
}

/** Tells the same words, whatever the markup, case and punctuation, alone or inside a longer sentence. */
function copyTest({ origin }: Query): (unit: Unit) => boolean {
  if (!origin) return () => false;
  const [terms, wording] = [termsOf(origin.text), wordsOf(origin.text).join(' ')];
  return (unit) =>
    unit.text.length >= origin.text.length * 0.8 &&
    terms.every((term) => unit.terms.has(term)) &&
    wordsOf(unit.text).join(' ').includes(wording);
}

/** Documentation is full of sentences that differ only in the name that they are about. */
function subjectTest({ claim, origin }: Query): (unit: Unit) => boolean {
  const subject = origin?.subject?.split('.').at(-1);
  const names = [...tokensOf(claim).filter(isIdentifier), ...(subject ? [subject] : [])];
  return ({ text, context }) => names.every((name) => `${text} ${context}`.includes(name));
}

/** Adds the neighbouring sentences that say more of the claim, and the one that an opening pronoun refers to. */
function widen(units: readonly Unit[], at: number, shareOf: (units: readonly Unit[]) => number): Unit[] {
  const centre = units.slice(at, at + 1);
  const leans = /^(?:it|its|he|his|she|her|they|their|this|these)\b/i.test(centre[0]?.text ?? '');
  const window = new Set([...(leans ? units.slice(Math.max(0, at - 1), at) : []), ...centre]);
  const neighbours = [1, -1, 2, -2, 3, -3]
    .flatMap((step) => units[at + step] ?? [])
    .filter((unit) => unit.isProse && centre[0]?.isProse);
  for (const unit of neighbours)
    if (shareOf([...window, unit]) > shareOf([...window]) + 0.05) window.add(unit);
  return [...window].sort((a, b) => a.span.start - b.span.start);
}
