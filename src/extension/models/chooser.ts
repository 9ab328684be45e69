import * as vscode from 'vscode';
import { privacyNote } from '../../workspace/doctor/text.js';
import { probeLanguageModel, type Probe } from '../../workspace/doctor/diagnose.js';
import { isCalibrated } from '../../workspace/engine/profiles.js';
import { inert, showFailure } from '../notify.js';
import type { ApiKeys } from './api-keys.js';
import { saveChoice } from './model-settings.js';
import { listOffers, type Candidate } from './offers.js';
import { selectionOf } from './selection.js';
import { askForKey, STEP } from './server-questions.js';
import { whileWaiting } from './waiting.js';

const FAULTS_OF_A_KEY = ['bad-key', 'forbidden', 'no-quota'];

/** Offers models until one is proved or the user backs out. Nothing is saved, keys included, before the proof. */
export async function chooseModel(keys: ApiKeys, log: vscode.LogOutputChannel): Promise<void> {
  for (;;) {
    const offer = await vscode.window.showQuickPick(listOffers(keys), {
      ...STEP,
      placeHolder: 'Which language model should check your claims?',
      matchOnDescription: true,
    });
    const candidate = await offer?.complete?.();
    const proof = candidate && (await prove(candidate, keys));
    if (!proof) return;
    const { probe, newKey } = proof;
    const { choice } = candidate;
    if (probe.state === 'failed') {
      log.error(`Choose Model: ${probe.message}`);
      showFailure({ code: probe.code!, message: probe.message });
      continue;
    }
    if (newKey && choice.source === 'server') await keys.store(choice.baseUrl, newKey);
    await saveChoice(choice);
    const summary = `Maieutic now uses ${probe.name}. ${privacyNote(probe.remote!)}. ${probe.message}`;
    log.info(summary);
    void announce(summary, isCalibrated(probe.name!));
    return;
  }
}

async function announce(summary: string, hasProfile: boolean): Promise<void> {
  if (hasProfile) return void vscode.window.showInformationMessage(inert(summary));
  const offer = `${summary} Until it is calibrated, Maieutic trusts it little, and more claims stay unclear.`;
  if (await vscode.window.showInformationMessage(inert(offer), 'Calibrate…'))
    await vscode.commands.executeCommand('maieutic.calibrate');
}

async function prove(
  { choice, newKey }: Candidate,
  keys: ApiKeys,
): Promise<{ probe: Probe; newKey?: string } | undefined> {
  const server = choice.source === 'server' ? choice : undefined;
  const { settings, host } = await selectionOf(
    choice,
    newKey ?? (server && (await keys.get(server.baseUrl))),
  );
  const probe = await whileWaiting('Trying the model', (signal) =>
    probeLanguageModel(settings, host, signal),
  );
  if (!probe?.code || !FAULTS_OF_A_KEY.includes(probe.code) || !server) return probe && { probe, newKey };
  // The question says all there is to say about a bad key, but not why a good one was turned away.
  if (probe.code !== 'bad-key') showFailure({ code: probe.code, message: probe.message });
  const anotherKey = await askForKey(server.baseUrl, settings.apiKey !== undefined);
  return anotherKey ? prove({ choice, newKey: anotherKey }, keys) : undefined;
}
