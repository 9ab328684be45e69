import { saveProfile } from '../../workspace/engine/profiles.js';
import { plainText } from '../../presentation/plain-text.js';
import { percent } from '../../presentation/wording.js';
import { calibrate, type Labelled } from '../../reasoning/calibration/fit.js';
import { MaieuticError } from '../../core/errors.js';
import { DEFAULT_PROFILE } from '../../reasoning/calibration/profile.js';
import type { Report } from '../../reasoning/report/report.js';
import { Pipeline, type GivenClaim } from '../../workspace/pipeline.js';
import { score } from '../../reasoning/calibration/scores.js';
import { checkRows } from '../check/batch.js';
import { readRows } from '../check/rows.js';
import { openEngine } from '../engine.js';
import { EXIT } from '../exit.js';
import type { ConnectionOptions } from '../options.js';
import { showStatus } from '../progress.js';

const MIN_ROWS = 100;
const MIN_EACH_LABEL = 20;

export async function run(file: string, options: ConnectionOptions, signal: AbortSignal): Promise<number> {
  const rows = (await readRows(file, signal)).filter((row) => row.error ?? typeof row.label === 'boolean');
  for (const { error } of rows) if (error) throw error;
  requireEnough(rows, 'in the file');

  const engine = await openEngine(options);
  const pipeline = new Pipeline(engine, { check: { profileFor: () => DEFAULT_PROFILE } });
  const check = ({ text }: GivenClaim): Promise<Report> => pipeline.check({ text }, signal);
  const labelled: Labelled[] = [];
  let done = 0;
  try {
    for await (const outcome of checkRows(rows, check, signal)) {
      const label = rows[done++]!.label === true;
      if (outcome.error)
        console.error(`maieutic: Row ${done} is left out. ${plainText(outcome.error.message)}`);
      else if (outcome.probability !== null) labelled.push({ report: outcome, label, set: file });
      showStatus(`Checked ${done} of ${rows.length}`);
    }
  } finally {
    showStatus('');
    engine.dispose();
  }
  requireEnough(labelled, 'that could be checked');

  const { profile, heldOut } = calibrate(labelled, DEFAULT_PROFILE);
  const scores = score(heldOut.map(({ report, label }) => ({ ...report, label })));
  const model = engine.models.language.name;
  const path = await saveProfile(model, profile);
  console.log(`Fitted ${plainText(model)} on ${labelled.length} claims. Cross-validated:`);
  console.log(
    `  accuracy ${percent(scores.accuracy)}, calibration error ${scores.calibrationError.toFixed(3)}`,
  );
  console.log(
    scores.firm > 0
      ? `  firm verdicts on ${percent(scores.firm)} of claims, of which ${percent(scores.firmRight)} are right`
      : '  no firm verdicts: the model is not right nine times in ten, however sure it is',
  );
  console.log(`The editor and the terminal now use ${path}. Delete that file to undo this.`);
  return EXIT.clean;
}

function requireEnough(rows: readonly { readonly label?: unknown }[], which: string): void {
  const truths = rows.filter(({ label }) => label === true).length;
  if (rows.length >= MIN_ROWS && Math.min(truths, rows.length - truths) >= MIN_EACH_LABEL) return;
  throw new MaieuticError(
    'too-few-rows',
    `There are ${truths} true and ${rows.length - truths} false claims ${which}. Give at least ${MIN_ROWS} rows with "label": true or false, and ${MIN_EACH_LABEL} of each.`,
  );
}
