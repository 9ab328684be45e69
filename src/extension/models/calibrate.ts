import * as vscode from 'vscode';
import { percent } from '../../presentation/wording.js';
import {
  calibrateModel,
  describeCost,
  describeFirmness,
  SHIPPED_CLAIMS,
} from '../../workspace/calibration.js';
import type { Host } from '../host.js';
import { inert } from '../notify.js';

/** Fits the chosen model to the shipped claims, once the user has seen what that costs. */
export async function calibrate(host: Host, onFitted: () => void): Promise<void> {
  const total = SHIPPED_CLAIMS.length;
  const engine = await host.run({ title: 'Finding the model', quiet: true }, () => host.engine());
  if (!engine) return;
  const question = inert(`Calibrate ${engine.models.language.name}?`);
  const detail = `${describeCost(total)} None of your own text is sent.`;
  if (!(await vscode.window.showInformationMessage(question, { modal: true, detail }, 'Calibrate'))) return;

  const fitted = await host.run({ title: 'Calibrating the model' }, (progress, signal) =>
    calibrateModel(
      engine,
      SHIPPED_CLAIMS,
      ({ done, index, error }) => {
        if (error) host.log.warn(`Calibrating: claim ${index + 1} is left out. ${error.message}`);
        progress(`${done} of ${total} claims`);
      },
      signal,
    ),
  );
  if (!fitted) return;
  onFitted();
  const { model, claims, scores, path } = fitted;
  const summary = `Fitted ${model} on ${claims} claims. It is right on ${percent(scores.accuracy)}, with ${describeFirmness(scores)}.`;
  host.log.info(`${summary} Delete ${path} to undo this.`);
  void vscode.window.showInformationMessage(inert(summary));
}
