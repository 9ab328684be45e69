import type { Embedder, Verifier } from '../../core/ports.js';
import { wordsOf } from '../../language/terms.js';
import type { Evidence, Passage } from '../passage.js';
import { rankPassages, type Ranked } from '../ranking/rank.js';
import { canBothHold } from './both-hold.js';
import { chancesOf, type Chances } from './calibration.js';
import { findDeciding } from './deciding.js';
import { measurePair } from './pair.js';
import { measure, type Measured } from './signals.js';
import { mayStateAlone, MOST_PASSAGES, premiseOf, windowsOf, withDetails, type Window } from './window.js';

/** What one source says of one statement. */
export interface Reading extends Chances, Omit<Evidence, 'passages'> {
  /** The passages that show it, of one document, the best first. Where the source is silent, the nearest. */
  readonly quoted: readonly [Passage, ...Passage[]];
  /** All that was read. */
  readonly premise: string;
}

export interface Readers {
  readonly verifier: Pick<Verifier, 'relate'>;
  readonly embedder: Embedder;
}

/** From this probability a reading is shown, and counts. */
export const TELLING = 0.5;

/** None where the source has nothing on the subject, and several where its passages disagree. */
export async function readEvidence(
  statement: string,
  { passages, ...source }: Evidence,
  { verifier, embedder }: Readers,
  signal: AbortSignal,
): Promise<Reading[]> {
  const ranked = await rankPassages(statement, passages, MOST_PASSAGES, embedder, signal);
  const readAlone = async ({ passage, likeness }: Ranked): Promise<Reading> => {
    const premise = premiseOf([passage]);
    const signals = await measurePair({ premise, statement, likeness }, verifier, signal);
    const chances = chancesOf(signals);
    const isBeside =
      sideOf(chances) === 'contradicted' &&
      signals.otherValue <= 0.5 &&
      (await canBothHold(passage, statement, verifier, signal));
    return { ...source, ...(isBeside ? BESIDE : chances), quoted: [passage], premise };
  };
  // Sentences from here and there in a project would only mislead when read as one text.
  if (source.incidental) {
    const near = ranked.filter(({ likeness }) => likeness >= INCIDENTAL_LIKENESS).slice(0, 2);
    return (await Promise.all(near.map(readAlone))).filter((reading) => sideOf(reading) !== null);
  }
  const [best] = ranked;
  // A long title can drown a passage's meaning, so its words count too.
  const isNear = best && (best.likeness >= LEAST_LIKENESS || mayStateAlone(best.passage, statement));
  if (!best || !(isNear || source.kind === 'given')) return [];

  const measured = await measureWindows(statement, ranked, passages, verifier, signal);
  const isQuoted = measured.signals.entailment > 0 && quotes(measured.premise, statement);
  const chances = isQuoted ? QUOTED : chancesOf(measured.signals);
  const side = sideOf(chances);
  const quoted = side && (await findDeciding(side, measured, verifier, signal));
  const reading: Reading = {
    ...source,
    ...(side && !quoted ? BESIDE : chances),
    quoted: quoted ?? [best.passage],
    premise: measured.premise,
  };
  if (!quoted) return [reading];
  // Read together, two passages that disagree give the answer of one, and hide the other.
  const rivals = ranked.filter(({ passage, likeness }) => {
    const least = passage.document === quoted[0].document ? RIVAL_LIKENESS.within : RIVAL_LIKENESS.elsewhere;
    return likeness >= least && !quoted.includes(passage);
  });
  const opposed = (await Promise.all(rivals.slice(0, 2).map(readAlone))).filter(
    (rival) => rival[side === 'stated' ? 'contradicted' : 'stated'] >= RIVAL_CHANCE,
  );
  return [reading, ...opposed];
}

const LEAST_LIKENESS = 0.25;
const INCIDENTAL_LIKENESS = 0.65;
const RIVAL_LIKENESS = { within: 0.8, elsewhere: 0.55 };
/** The fitted weights allow for a changed detail that the verifier missed, and a quotation has none. */
const QUOTED: Chances = { stated: 0.97, contradicted: 0.01 };
/** A passage that gives another fact about the subject is silent on this one. */
const BESIDE: Chances = { stated: 0.02, contradicted: 0.15 };
const RIVAL_CHANCE = 0.85;

const quotes = (text: string, statement: string): boolean =>
  ` ${wordsOf(text).join(' ')} `.includes(` ${wordsOf(statement).join(' ')} `);

export function sideOf({ stated, contradicted }: Chances): keyof Chances | null {
  if (Math.max(stated, contradicted) < TELLING) return null;
  return stated > contradicted ? 'stated' : 'contradicted';
}

/** `source` is all that the ranking chose from. Each score has its window, with the best passage first. */
export async function measureWindows(
  statement: string,
  ranked: readonly Ranked[],
  source: readonly Passage[],
  verifier: Readers['verifier'],
  signal: AbortSignal,
): Promise<Measured & { readonly windows: readonly Window[]; readonly premise: string }> {
  const passages = ranked.map(({ passage }) => passage);
  const { narrow, wide } = windowsOf(passages);
  const bestFirst = (window: Window): Window => [
    ...new Set([...passages.filter((passage) => window.includes(passage)), ...window]),
  ];
  const texts = bestFirst(wide).flatMap(({ headings, text }) => [text, ...headings]);
  const premises = [premiseOf(narrow), premiseOf(withDetails(wide, passages[0]!, statement))];
  const sourceHas = (term: string): boolean => source.some(({ terms }) => terms.has(term));
  const alone = [passages[0]!];
  const shortcut = mayStateAlone(alone[0]!, statement) ? premiseOf(alone) : undefined;
  const measured = await measure(
    statement,
    { premises, shortcut, texts, likeness: ranked[0]!.likeness, sourceHas },
    verifier,
    signal,
  );
  const windows = measured.read.map((premise) =>
    bestFirst([narrow, wide][premises.indexOf(premise)] ?? alone),
  );
  return { ...measured, windows, premise: premises[1]! };
}
