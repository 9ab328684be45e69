import { totalmem } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { privacyNote } from '../../workspace/doctor/text.js';
import { DEFAULT_MODEL, STRONGER_MODEL } from '../../models/embedded/catalog.js';
import { candidateAddresses, HOSTED_SERVICES } from '../../models/services/catalog.js';
import { discoverServers } from '../../models/services/survey.js';
import { formatBytes } from '../../models/store/host.js';
import { inert } from '../notify.js';
import type { ApiKeys } from './api-keys.js';
import { editorModelName } from './editor-model.js';
import type { ModelChoice } from './model-settings.js';
import { ask, askAboutServer } from './server-questions.js';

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
    serverOffers(),
    Promise.race([editorOffers(), sleep(PROVIDER_PATIENCE_MS, [])]),
  ]);
  const embedded = (name: string, note: string): Offer =>
    ready(name.replace(/.*\//, ''), `${STAYS} · ${note}`, {
      source: 'embedded',
      name: name === DEFAULT_MODEL.name ? '' : name,
    });
  const hosted = HOSTED_SERVICES.map((service) => ({
    label: `${service.label}…`,
    description: `${privacyNote(true)} · needs an API key`,
    complete: () => askAboutServer(service, keys),
  }));
  return [
    heading('Embedded'),
    embedded(DEFAULT_MODEL.name, 'small, needs no set-up'),
    ...(totalmem() >= STRONGER_MODEL.machineMemoryBytes
      ? [embedded(STRONGER_MODEL.name, `stronger and slower, ${formatBytes(STRONGER_MODEL.downloadBytes)}`)]
      : []),
    { label: 'A GGUF file or hub name…', description: STAYS, complete: askForEmbeddedModel },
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

async function serverOffers(): Promise<Offer[]> {
  const servers = await discoverServers(candidateAddresses(), new AbortController().signal);
  return servers.flatMap(({ service, address, models }) => [
    heading(`${service.label} at ${new URL(address).host}`),
    ...models.map(({ name, remote }) =>
      ready(name, privacyNote(remote), { source: 'server', name, baseUrl: address }),
    ),
  ]);
}

async function askForEmbeddedModel(): Promise<Candidate | undefined> {
  const name = await ask({
    prompt: 'The full path of a GGUF file or model folder, or a name on huggingface.co',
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
