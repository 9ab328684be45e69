import { totalmem } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { privacyNote } from '../../workspace/doctor/text.js';
import { largestAllocation } from '../../models/child/allocation-limit.js';
import {
  canRunStrongerModel,
  DEFAULT_MODEL,
  EARLIER_MODEL,
  STRONGER_MODEL,
} from '../../models/embedded/catalog.js';
import { defaultModel, isStored } from '../../models/embedded/default-model.js';
import { candidateAddresses, HOSTED_SERVICES } from '../../models/services/catalog.js';
import { leavesMachine } from '../../models/services/endpoint.js';
import { discoverServers } from '../../models/services/survey.js';
import { formatBytes } from '../../models/store/host.js';
import { downloadSize } from '../../models/store/hub.js';
import { inert } from '../notify.js';
import type { ApiKeys } from './api-keys.js';
import { editorModelName } from './editor-model.js';
import { readChoice, type ModelChoice } from './model-settings.js';
import { ask, askAboutServer, askAboutServerAt, askForKey } from './server-questions.js';

export interface Offer extends vscode.QuickPickItem {
  /** Asks for whatever is still unknown. Headings have none. */
  complete?(): Promise<Candidate | undefined>;
}

export interface Candidate {
  readonly choice: ModelChoice;
  /** Typed just now, and not stored yet. */
  readonly newKey?: string;
}

/** A provider that hangs must not keep the list from opening. */
const PROVIDER_PATIENCE_MS = 10_000;
const STAYS = privacyNote(false);

/** The first, which Enter takes, keeps text on the machine. */
export async function listOffers(keys: ApiKeys): Promise<Offer[]> {
  const found = await Promise.all([
    serverOffers(keys),
    Promise.race([editorOffers(), sleep(PROVIDER_PATIENCE_MS, [])]),
  ]);
  const embedded = (name: string, note: string): Offer =>
    ready(name.replace(/.*\//, ''), `${STAYS} · ${note}`, {
      source: 'embedded',
      name: name === DEFAULT_MODEL.name && defaultModel() === DEFAULT_MODEL ? '' : name,
    });
  const hosted = HOSTED_SERVICES.map((service) => ({
    label: `${service.label}…`,
    description: `${privacyNote(true)} · needs an API key`,
    complete: () => askAboutServer(service, keys),
  }));
  return [
    heading('Embedded'),
    embedded(
      DEFAULT_MODEL.name,
      `needs no set-up, ${isStored(DEFAULT_MODEL) ? 'downloaded' : formatBytes(downloadSize(DEFAULT_MODEL))}`,
    ),
    ...(isStored(EARLIER_MODEL) ? [embedded(EARLIER_MODEL.name, 'earlier default, knows less')] : []),
    ...(canRunStrongerModel(totalmem(), largestAllocation())
      ? [embedded(STRONGER_MODEL.name, `stronger and slower, ${formatBytes(STRONGER_MODEL.downloadBytes)}`)]
      : []),
    { label: 'A GGUF file or hub name…', description: STAYS, complete: askForEmbeddedModel },
    ...keyOffers(),
    ...found.flat(),
    heading('Services'),
    ...hosted,
    {
      label: 'Another server…',
      description: 'Text goes to an address that you give · any OpenAI-compatible API',
      complete: () => askAboutServer(undefined, keys),
    },
  ];
}

async function editorOffers(): Promise<Offer[]> {
  const offers = (await vscode.lm.selectChatModels()).map((model) =>
    ready(model.name, `Text may leave this machine · ${model.vendor}`, {
      source: 'editor',
      name: editorModelName(model),
    }),
  );
  return offers.length > 0 ? [heading("The editor's models"), ...offers] : [];
}

/** For the server in use, whose key may have expired or run out of credit. */
function keyOffers(): Offer[] {
  const choice = readChoice();
  if (choice?.source !== 'server' || !URL.canParse(choice.baseUrl)) return [];
  const offer: Offer = {
    label: 'Change the API key…',
    description: inert(`${new URL(choice.baseUrl).host} ${choice.name}`),
    async complete() {
      const newKey = await askForKey(choice.baseUrl, false);
      return newKey ? { choice, newKey } : undefined;
    },
  };
  return [heading('In use'), offer];
}

async function serverOffers(keys: ApiKeys): Promise<Offer[]> {
  const servers = await discoverServers(candidateAddresses(), new AbortController().signal);
  return servers.flatMap(({ service, address, models, needsKey }) => [
    heading(`${service.label} at ${new URL(address).host}`),
    ...(needsKey ? [lockedOffer(address, keys)] : []),
    ...models.map(({ name, remote }) =>
      ready(name, privacyNote(remote), { source: 'server', name, baseUrl: address }),
    ),
  ]);
}

function lockedOffer(address: string, keys: ApiKeys): Offer {
  const url = new URL(address);
  return {
    label: `${url.host}…`,
    description: `${privacyNote(leavesMachine(url))} · needs an API key`,
    complete: () => askAboutServerAt(address, undefined, keys),
  };
}

async function askForEmbeddedModel(): Promise<Candidate | undefined> {
  const limit =
    largestAllocation() < Infinity ? '. Desktop VS Code may not load a model of more than 2 GiB.' : '';
  const name = await ask({
    prompt: `The full path of a GGUF file or model folder, or a name on huggingface.co${limit}`,
    placeHolder: 'OWNER/REPOSITORY:QUANTISATION',
  });
  return name ? { choice: { source: 'embedded', name } } : undefined;
}

const heading = (label: string): Offer => ({ label, kind: vscode.QuickPickItemKind.Separator });

const ready = (label: string, description: string, choice: ModelChoice): Offer => ({
  label: inert(label),
  description: inert(description),
  complete: async () => ({ choice }),
});
