import { describeFailure, MaieuticError, type Failure } from '../core/errors.js';
import shipped from '../reasoning/calibration/claims.json' with { type: 'json' };
import { calibrate, type Labelled } from '../reasoning/calibration/fit.js';
import { DEFAULT_PROFILE } from '../reasoning/calibration/profile.js';
import { score, type Scores } from '../reasoning/calibration/scores.js';
import { counted, percent } from '../presentation/wording.js';
import { createPause } from '../core/pace.js';
import { saveProfile } from './engine/profiles.js';
import { Pipeline, type PipelineEngine } from './pipeline.js';

export interface LabelledClaim {
  readonly text: string;
  readonly label: boolean;
}

/** Our own, and model-labelled. They run from the obvious to details that strong models get wrong too. */
export const SHIPPED_CLAIMS: readonly LabelledClaim[] = (shipped as [string, boolean][]).map(
  ([text, label]) => ({ text, label }),
);

/** What one claim takes, with its examples counted in, as a service bills them. */
const EACH = { requests: 8, tokens: 2200 };

/** To be shown before anything is asked. */
export function describeCost(claims: number): string {
  const tokens = (Math.round((claims * EACH.tokens) / 10_000) * 10_000).toLocaleString('en');
  return (
    `Calibrating checks ${counted(claims, 'claim')}, in about ${(claims * EACH.requests).toLocaleString('en')} requests of ${tokens} tokens in all. ` +
    'A hosted service bills them, and a model on a processor takes about an hour. If you stop it, it later carries on where it was.'
  );
}

export interface Calibrated {
  readonly model: string;
  readonly claims: number;
  /** Cross-validated. */
  readonly scores: Scores;
  /** Where the profile was saved. */
  readonly path: string;
}

const LEAST_CLAIMS = 100;
const LEAST_OF_EACH_LABEL = 20;
const CLAIMS_AT_ONCE = 8;

/** Fits the engine's language model to the claims, and saves its profile. `onChecked` hears of each claim that is done or left out. */
export async function calibrateModel(
  engine: PipelineEngine,
  claims: readonly LabelledClaim[],
  onChecked: (progress: { done: number; index: number; error?: Failure }) => void,
  signal: AbortSignal,
): Promise<Calibrated> {
  requireEnough(claims, 'in the file');
  const pipeline = new Pipeline(engine, { check: { profileFor: () => DEFAULT_PROFILE } });
  const checked: Labelled[] = [];
  const queue = claims.entries();
  let done = 0;
  let failure: unknown;
  const work = async (): Promise<void> => {
    for (const [index, { text, label }] of queue) {
      try {
        checked[index] = { report: await pipeline.check({ text }, signal), label, set: 'all' };
        onChecked({ done: ++done, index });
      } catch (error) {
        signal.throwIfAborted();
        failure ??= error;
        onChecked({ done: ++done, index, error: describeFailure(error) });
      }
    }
  };
  await Promise.all(Array.from({ length: CLAIMS_AT_ONCE }, work));
  const labelled = checked.filter(({ report }) => report.probability !== null);
  if (failure !== undefined && labelled.length < LEAST_CLAIMS) throw failure;
  requireEnough(labelled, 'that could be checked');

  const { profile, heldOut } = await calibrate(labelled, DEFAULT_PROFILE, createPause(signal));
  const model = engine.models.language.name;
  const scores = score(heldOut.map(({ report, label }) => ({ ...report, label })));
  return { model, claims: labelled.length, scores, path: await saveProfile(model, profile) };
}

export function describeFirmness({ firm, firmRight }: Scores): string {
  return firm > 0
    ? `firm verdicts on ${percent(firm)} of claims, of which ${percent(firmRight)} are right`
    : 'no firm verdicts: the model is not right nine times in ten, however sure it is';
}

function requireEnough(rows: readonly { readonly label: boolean }[], which: string): void {
  const truths = rows.filter(({ label }) => label).length;
  if (rows.length >= LEAST_CLAIMS && Math.min(truths, rows.length - truths) >= LEAST_OF_EACH_LABEL) return;
  throw new MaieuticError(
    'too-few-rows',
    `There are ${truths} true and ${rows.length - truths} false claims ${which}. Give at least ${LEAST_CLAIMS} rows with "label": true or false, and ${LEAST_OF_EACH_LABEL} of each.`,
  );
}
