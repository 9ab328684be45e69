import * as vscode from 'vscode';
import { privacyNote } from '../../workspace/doctor/text.js';
import type { HostedService } from '../../models/services/catalog.js';
import { addressOf, leavesMachine, parseBaseUrl, parseEndpoint } from '../../models/services/endpoint.js';
import { isFault } from '../../models/services/service-fault.js';
import { surveyServer, type ServedModel } from '../../models/services/survey.js';
import { describeFailure } from '../../core/errors.js';
import { inert } from '../notify.js';
import type { ApiKeys } from './api-keys.js';
import type { Candidate } from './offers.js';
import { whileWaiting } from './waiting.js';

export const STEP = { title: 'Maieutic: Choose Model', ignoreFocusOut: true };

/** Asks for a service's address, key and model, each only where it is not known. */
export async function askAboutServer(
  service: HostedService | undefined,
  keys: ApiKeys,
): Promise<Candidate | undefined> {
  const baseUrl =
    service && !service.usesDeployments ? service.baseUrl : await askForAddress(service?.baseUrl);
  return baseUrl ? askAboutServerAt(baseUrl, service, keys) : undefined;
}

export async function askAboutServerAt(
  baseUrl: string,
  service: HostedService | undefined,
  keys: ApiKeys,
): Promise<Candidate | undefined> {
  const storedKey = await keys.get(baseUrl);
  let newKey: string | undefined;
  if (service && !storedKey && !(newKey = await askForKey(baseUrl, false))) return undefined;

  for (;;) {
    const apiKey = newKey ?? storedKey;
    const listing = service?.usesDeployments ? [] : await listModels(baseUrl, apiKey);
    if (!listing) return undefined;
    if (listing !== 'bad-key') {
      const name = await askForModel(listing, service);
      return name === undefined ? undefined : { choice: { source: 'server', baseUrl, name }, newKey };
    }
    newKey = await askForKey(baseUrl, apiKey !== undefined);
    if (!newKey) return undefined;
  }
}

export function askForKey(baseUrl: string, lastWasRejected: boolean): Promise<string | undefined> {
  const { host } = parseBaseUrl(baseUrl);
  const request = lastWasRejected
    ? `${host} did not accept the API key. Enter another.`
    : `The API key for ${host}.`;
  return ask({
    prompt: `${request} It is kept in the editor's secret storage, and sent to that address only.`,
    password: true,
    validateInput: (apiKey) => problemWith(() => parseEndpoint({ baseUrl, apiKey })),
  });
}

/** Undefined if the user backs out. */
export async function ask(options: vscode.InputBoxOptions): Promise<string | undefined> {
  return (await vscode.window.showInputBox({ ...STEP, ...options }))?.trim();
}

async function askForAddress(template = ''): Promise<string | undefined> {
  const start = template.indexOf('RESOURCE');
  const address = await ask({
    prompt: 'The base URL of the API',
    placeHolder: 'http://localhost:8000/v1',
    value: template,
    valueSelection: template ? [start, start + 'RESOURCE'.length] : undefined,
    validateInput: remarkOnAddress,
  });
  return address && addressOf(parseBaseUrl(address));
}

function remarkOnAddress(text: string): string | vscode.InputBoxValidationMessage | undefined {
  // A remark takes the place of the prompt.
  if (!text) return undefined;
  if (text.includes('RESOURCE')) return 'Put the name of your resource in place of RESOURCE.';
  const severity = vscode.InputBoxValidationSeverity.Info;
  return (
    problemWith(() => parseBaseUrl(text)) ?? {
      message: `${privacyNote(leavesMachine(parseBaseUrl(text)))}.`,
      severity,
    }
  );
}

/** Any other fault gives an empty list: the probe will meet it again, and say what it is. */
function listModels(
  baseUrl: string,
  apiKey?: string,
): Promise<readonly ServedModel[] | 'bad-key' | undefined> {
  return whileWaiting('Asking for its models', async (signal) => {
    try {
      return (await surveyServer(parseEndpoint({ baseUrl, apiKey, fetch }), signal)).models;
    } catch (error) {
      signal.throwIfAborted();
      return isFault(error, 'bad-key') ? 'bad-key' : [];
    }
  });
}

async function askForModel(
  models: readonly ServedModel[],
  service?: HostedService,
): Promise<string | undefined> {
  if (models.length === 0) {
    const prompt = service?.usesDeployments ? 'The name of your deployment' : "The model's name";
    return ask({ prompt, value: service?.defaultModel });
  }
  const isDefault = ({ name }: ServedModel): number => Number(name === service?.defaultModel);
  const items = models
    .toSorted((a, b) => isDefault(b) - isDefault(a) || a.name.localeCompare(b.name))
    .map(({ name, remote }) => ({ label: inert(name), description: privacyNote(remote), name }));
  return (await vscode.window.showQuickPick(items, { ...STEP, placeHolder: 'Which of its models?' }))?.name;
}

function problemWith(parse: () => unknown): string | undefined {
  try {
    parse();
    return undefined;
  } catch (error) {
    return describeFailure(error).message;
  }
}
