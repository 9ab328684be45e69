import { plainJson } from '../../presentation/plain-text.js';
import { formatDiagnosis } from '../../workspace/doctor/text.js';
import { diagnose } from '../../workspace/doctor/diagnose.js';
import type { DoctorOptions } from './options.js';
import { settingsFrom } from '../engine.js';
import { EXIT } from '../exit.js';

export async function run(options: DoctorOptions, signal: AbortSignal): Promise<number> {
  const diagnosis = await diagnose(settingsFrom(options), {}, signal);
  console.log(options.format === 'json' ? plainJson(diagnosis) : formatDiagnosis(diagnosis));
  const failed = [diagnosis.language, diagnosis.verifier].some(({ state }) => state === 'failed');
  return failed ? EXIT.failed : EXIT.clean;
}
