import { createInterface } from 'node:readline/promises';
import { plainText } from '../../presentation/plain-text.js';
import { percent } from '../../presentation/wording.js';
import {
  calibrateModel,
  describeCost,
  describeFirmness,
  SHIPPED_CLAIMS,
  type LabelledClaim,
} from '../../workspace/calibration.js';
import { readRows } from '../check/rows.js';
import { openEngine } from '../engine.js';
import { EXIT } from '../exit.js';
import { showStatus } from '../progress.js';
import type { CalibrateOptions } from './options.js';

export async function run(
  file: string | undefined,
  options: CalibrateOptions,
  signal: AbortSignal,
): Promise<number> {
  const claims = file === undefined ? SHIPPED_CLAIMS : await readClaims(file, signal);
  console.error(describeCost(claims.length));
  if (file === undefined && !options.yes && process.stdin.isTTY && !(await agrees(signal))) return EXIT.clean;

  const engine = await openEngine(options);
  const calibrating = calibrateModel(
    engine,
    claims,
    ({ done, index, error }) => {
      if (error) console.error(`maieutic: Row ${index + 1} is left out. ${plainText(error.message)}`);
      showStatus(`Checked ${done} of ${claims.length}`);
    },
    signal,
  );
  const {
    model,
    scores,
    path,
    claims: fitted,
  } = await calibrating.finally(() => {
    showStatus('');
    engine.dispose();
  });
  console.log(`Fitted ${plainText(model)} on ${fitted} claims. Cross-validated:`);
  console.log(
    `  accuracy ${percent(scores.accuracy)}, calibration error ${scores.calibrationError.toFixed(3)}`,
  );
  console.log(`  ${describeFirmness(scores)}`);
  console.log(`The editor and the terminal now use ${path}. Delete that file to undo this.`);
  return EXIT.clean;
}

async function readClaims(file: string, signal: AbortSignal): Promise<LabelledClaim[]> {
  return (await readRows(file, signal)).flatMap((row) => {
    if (row.error) throw row.error;
    return typeof row.label === 'boolean' ? { text: row.subject.text, label: row.label } : [];
  });
}

async function agrees(signal: AbortSignal): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  return /^y/i.test(await terminal.question('Go on? [y/N] ', { signal }).finally(() => terminal.close()));
}
