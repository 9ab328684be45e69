import { logit } from '../../core/odds.js';
import type { PairScores, Verifier } from '../../core/ports.js';
import { has } from '../../language/grammar.js';
import { tag } from '../../language/tagger.js';
import { coverage, termsOf } from '../../language/terms.js';
import { matchValues } from './values.js';

/** What the calibration weighs. */
export interface Signals extends VerifierSignals {
  /** That the premise gives another value for the very thing that the statement measures, from 0 to 1. */
  readonly otherValue: number;
  /** 1 where the statement has a value, and the premise neither has it nor another in its place. */
  readonly unmatchedValue: number;
  /** The cosine of the statement and the nearest passage. */
  readonly likeness: number;
  /** The share of its terms that the premise has. */
  readonly coverage: number;
  /** log(1 + n), for the n names and numbers of it that the whole source lacks. */
  readonly unknownDetails: number;
}

/** The verifier reads each statement twice. These are log-odds, of the stronger reading unless they say otherwise. */
interface VerifierSignals {
  readonly entailment: number;
  readonly contradiction: number;
  readonly weakerContradiction: number;
  /** The same where they are below 0, since a step there is worth another amount. */
  readonly lowEntailment: number;
  readonly lowContradiction: number;
}

export interface Measured {
  readonly signals: Signals;
  /** The statement as the verifier read it. */
  readonly wording: string;
  /** The premises that count, which end with the first that is certain, and a score for each. */
  readonly read: readonly string[];
  readonly scores: readonly PairScores[];
  /** The text that gives another value for what the statement measures. */
  readonly withOtherValue?: string;
}

export interface Premises {
  /** One or two, the shorter first. */
  readonly premises: readonly string[];
  /** A part of the first that may state the statement by itself. It is read first, and counts only if it does. */
  readonly shortcut?: string;
  /** What they are made of, the nearest to the statement first. */
  readonly texts: readonly string[];
  readonly likeness: number;
  /** Whether the source has a term anywhere. Default: the premises are the whole source. */
  readonly sourceHas?: (term: string) => boolean;
}

/** The verifier's log-odds mean nothing beyond this. */
const LIMIT = 8;
const CERTAIN = 0.97;
/** Sentences from different places can seem to state together what none does, but seldom as surely as this. */
const BEYOND_DOUBT = 0.99;

export async function measure(
  statement: string,
  { premises, shortcut, texts, likeness, sourceHas }: Premises,
  verifier: Pick<Verifier, 'relate'>,
  signal: AbortSignal,
): Promise<Measured> {
  const { wording, isMissing, swaps } = matchValues(statement, texts);
  const byPremise = new Map<string, PairScores>();
  for (const premise of new Set(shortcut && !isMissing ? [shortcut, ...premises] : premises)) {
    const [scores] = await verifier.relate([{ premise, hypothesis: wording }], signal);
    // A longer premise costs more, and hardly ever overturns this.
    const isCertain = !isMissing && scores!.entail > BEYOND_DOUBT;
    if (isCertain || premises.includes(premise)) byPremise.set(premise, scores!);
    if (isCertain) break;
  }
  const read = [...byPremise.values()];
  const entailed = Math.max(...read.map(({ entail }) => entail));
  // The statement's own value may stand in a farther passage, about something else.
  const nearest = texts.filter((text) => premises[0]!.includes(text));
  const possible = swaps.length === 0 && entailed < 0.5 ? matchValues(statement, nearest).swaps : swaps;
  const tried = !isMissing && entailed > CERTAIN ? [] : possible;
  const answers = await verifier.relate(
    tried.map(({ wording, text }) => ({
      premise: premises.find((premise) => premise.includes(text)) ?? premises.at(-1)!,
      hypothesis: wording,
    })),
    signal,
  );
  const [best] = tried
    .map((swap, at) => ({ ...swap, scores: answers[at]! }))
    .filter(({ agreement }) => agreement !== 'open')
    .sort((a, b) => b.scores.entail - a.scores.entail);
  // "More than 20" holds if "25" does.
  const scores = best?.agreement === 'same' && best.scores.entail > 0.5 ? read.map(() => best.scores) : read;
  const otherValue = best?.agreement === 'different' ? best.scores.entail : 0;

  const inPremises = new Set(termsOf(premises.join(' ')));
  const details = tag(wording).filter((token) => has(token, 'PROPN') || (isMissing && has(token, 'NUM')));
  const isKnown = sourceHas ?? ((term: string) => inPremises.has(term));
  const signals: Signals = {
    ...verifierSignals(scores),
    otherValue,
    unmatchedValue: isMissing ? 1 - otherValue : 0,
    likeness,
    coverage: coverage([...new Set(termsOf(wording))], inPremises),
    unknownDetails: Math.log1p(details.filter(({ text }) => !termsOf(text).every(isKnown)).length),
  };
  const withOtherValue = otherValue > 0.5 ? best?.text : undefined;
  return { signals, wording, read: [...byPremise.keys()], scores, withOtherValue };
}

export function verifierSignals(
  entailments: readonly PairScores[],
  contradictions = entailments,
): VerifierSignals {
  const entailment = Math.max(...entailments.map(({ entail }) => logit(entail, LIMIT)));
  const against = contradictions.map(({ contradict }) => logit(contradict, LIMIT));
  const contradiction = Math.max(...against);
  return {
    entailment,
    contradiction,
    weakerContradiction: Math.min(...against),
    lowEntailment: Math.min(entailment, 0),
    lowContradiction: Math.min(contradiction, 0),
  };
}
