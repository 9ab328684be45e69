import * as vscode from 'vscode';
import { formatDiagnosis } from '../../workspace/doctor/text.js';
import { diagnose } from '../../workspace/doctor/diagnose.js';
import type { ModelSelection } from './selection.js';
import { whileWaiting } from './waiting.js';

/** Before any model is chosen, this is about the embedded one. */
export async function showDiagnosis(
  selection: ModelSelection | undefined,
  log: vscode.LogOutputChannel,
): Promise<void> {
  const { settings = {}, host = {} } = selection ?? {};
  const diagnosis = await whileWaiting('Trying the models', (signal) => diagnose(settings, host, signal));
  if (!diagnosis) return;
  log.info(`Diagnosis\n${formatDiagnosis(diagnosis)}`);
  log.show(true);
}
