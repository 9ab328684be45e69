import { conclude, solveDraft } from '../report/conclude.js';
import { logit, sigmoid } from '../../core/odds.js';
import { createPause } from '../../core/pace.js';
import { type Profile, PROFILE_KEYS } from './profile.js';
import type { Report } from '../report/report.js';
import { isRoot } from '../tree/tree.js';

export interface Labelled {
  readonly report: Report;
  readonly label: boolean;
  /** Firm verdicts must be right often enough in each set by itself. */
  readonly set: string;
}

export interface Calibration {
  readonly profile: Profile;
  /** Each row, solved with the weights that were fitted without its fold. */
  readonly heldOut: readonly Labelled[];
}

const FOLDS = 5;
const REQUIRED_PRECISION = 0.9;

/** Fits the clause weights to labelled reports, and sets the threshold from cross-validated probabilities. */
export async function calibrate(
  rows: readonly Labelled[],
  prior: Profile,
  pause = createPause(),
): Promise<Calibration> {
  // Neighbouring rows are often near twins, so they share a fold.
  const foldOf = (index: number): number => Math.floor(index / 4) % FOLDS;
  const weights = await fitWeights(rows, prior, prior, pause);
  const folds: Profile[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const others = rows.filter((_, index) => foldOf(index) !== fold);
    folds.push(await fitWeights(others, prior, weights, pause));
  }
  const probabilities = rows.map(({ report }, index) => sigmoid(logOdds(report, folds[foldOf(index)]!)));
  const firm = firmThreshold(rows, probabilities);
  return {
    profile: { ...weights, firm },
    heldOut: rows.map((row, index) => ({
      ...row,
      report: conclude({ ...row.report, profile: { ...folds[foldOf(index)]!, firm } }),
    })),
  };
}

/** A report as it stood after the model's first answer. */
export function asBrief(report: Report): Report {
  const roots = new Set<string | null>(report.nodes.filter(isRoot).map(({ id }) => id));
  const nodes = report.nodes
    .filter(({ id, kind, parent }) => roots.has(id) || (kind === 'evidence' && roots.has(parent)))
    .map((node) => ({ ...node, pTrueOfNegation: null }));
  return { ...report, brief: true, nodes };
}

const withFirstAnswer = (row: Labelled): Labelled[] =>
  row.report.model ? [row, { ...row, report: asBrief(row.report) }] : [row];

/**
 * The lowest threshold from which each set's firm verdicts, and all of them together, are right often enough.
 * Together they must clear the mark by a standard error, so that a lucky sample does not set it. 1 if there is none.
 */
export function firmThreshold(
  rows: readonly Pick<Labelled, 'label' | 'set'>[],
  probabilities: readonly number[],
): number {
  const sets = [...new Set(rows.map(({ set }) => set))];
  for (let percent = 80; percent < 100; percent++) {
    const firm = rows
      .map(({ label, set }, index) => ({
        set,
        pRight: label ? probabilities[index]! : 1 - probabilities[index]!,
      }))
      .filter(({ pRight }) => Math.max(pRight, 1 - pRight) >= percent / 100);
    const clears = (some: typeof firm, margin: number): boolean =>
      some.filter(({ pRight }) => pRight > 0.5).length >= (REQUIRED_PRECISION + margin) * some.length;
    const error = Math.sqrt((REQUIRED_PRECISION * (1 - REQUIRED_PRECISION)) / firm.length);
    if (
      clears(firm, error) &&
      sets.every((set) =>
        clears(
          firm.filter((row) => row.set === set),
          0,
        ),
      )
    )
      return percent / 100;
  }
  return 1;
}

/** How many rows' worth of pull the prior has on each weight. */
const PRIOR_STRENGTH = 2;
const STEPS = 8;

/** Only biases may go below zero. A sample with few hard claims cannot show that they are easy, so damping never falls. */
function leastOf(name: keyof Profile, prior: Profile): number {
  if (name.endsWith('Bias')) return -Infinity;
  return name.endsWith('Damping') ? prior[name] : 0;
}

/** Gauss-Newton on the log loss of the claim's marginal. */
async function fitWeights(
  rows: readonly Labelled[],
  prior: Profile,
  start: Profile,
  pause: () => Promise<void>,
): Promise<Profile> {
  const names = PROFILE_KEYS.filter((name) => name !== 'firm');
  const examples = rows.flatMap(withFirstAnswer);
  let profile = start;
  for (let step = 0; step < STEPS; step++) {
    const slope = names.map((name) => PRIOR_STRENGTH * (profile[name] - prior[name]));
    const curvature = names.map((a) => names.map((b): number => (a === b ? PRIOR_STRENGTH : 0)));
    const nudged = names.map((name) => ({ ...profile, [name]: profile[name] + 1e-4 }));
    for (const { report, label } of examples) {
      await pause();
      const odds = logOdds(report, profile);
      const gradient = nudged.map((other) => (logOdds(report, other) - odds) / 1e-4);
      const p = sigmoid(odds);
      gradient.forEach((a, i) => {
        slope[i]! += (p - Number(label)) * a;
        gradient.forEach((b, j) => (curvature[i]![j]! += p * (1 - p) * a * b));
      });
    }
    const floors = names.map((name) => leastOf(name, prior) - profile[name]);
    const moves = minimiseQuadratic(slope, curvature, floors);
    // The marginal is not linear in the weights, so a whole step overshoots.
    const moved = names.map((name, i) => [name, Number((profile[name] + 0.7 * moves[i]!).toFixed(3))]);
    profile = { ...profile, ...Object.fromEntries(moved) };
  }
  return profile;
}

/** By coordinate descent, which keeps each coordinate above its floor. */
function minimiseQuadratic(slope: number[], curvature: number[][], floors: number[]): number[] {
  const x = slope.map(() => 0);
  for (let sweep = 0; sweep < 500; sweep++) {
    curvature.forEach((row, i) => {
      const gradient = row.reduce((sum, entry, j) => sum + entry * x[j]!, slope[i]!);
      x[i] = Math.max(floors[i]!, x[i]! - gradient / row[i]!);
    });
  }
  return x;
}

function logOdds(report: Report, profile: Profile): number {
  return logit(solveDraft({ ...report, profile }).probability);
}
