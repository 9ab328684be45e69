import { readdir, stat } from 'node:fs/promises';
import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { MaieuticError } from '../../core/errors.js';
import type { HubModel } from '../store/hub.js';
import type { ModelKey } from '../store/manifest.js';
import { intactModelNamed, modelFolder } from '../store/stored-models.js';
import { CONVERTED_FORMAT, PINNED_MODELS, PUBLISHED_FORMAT } from './catalog.js';
import { chooseGguf, publisherFiles, storedGguf } from './model-files.js';

/** Where a model's weights are. `identity` changes whenever they do. */
export type ModelSource = { readonly identity: string } & (
  | { readonly kind: 'gguf-file'; readonly path: string }
  | { readonly kind: 'folder'; readonly path: string; readonly stored: HubModel }
  | { readonly kind: 'hub'; readonly stored: HubModel }
);

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*(:[\w.-]+)?$/;

export function pinnedModel(name: string): ModelSource | undefined {
  const model = PINNED_MODELS.find((model) => model.name === name);
  return model && onHub(model);
}

/** Reads a GGUF path, a folder or `owner/repo[:quant]`. Only a hub name met for the first time needs the network. */
export async function findModel(name: string, signal: AbortSignal): Promise<ModelSource> {
  const pinned = pinnedModel(name);
  if (pinned) return pinned;
  const path = resolve(name.replace(/^~(?=[/\\])/, homedir));
  const found = await stat(path).catch(() => undefined);
  if (found) return found.isDirectory() ? inFolder(path) : ggufFile(path);
  if (HUB_NAME.test(name) && !/\.gguf$/i.test(name)) return byHubName(name, signal);
  throw new MaieuticError(
    'unknown-model',
    `There is no model at ${path}. Name a GGUF file, a model's folder or a hub model (owner/repo[:quant]). ` +
      'For a model on a server, give its base URL too.',
  );
}

const identityOf = ({ name, revision, format }: ModelKey): string => `${name}@${revision}.${format}`;

const onHub = (stored: HubModel): ModelSource => ({ kind: 'hub', stored, identity: identityOf(stored) });

/** A stored copy stays in use until it is removed, whatever its publisher uploads later. */
async function byHubName(name: string, signal: AbortSignal): Promise<ModelSource> {
  const key = await intactModelNamed(name, [CONVERTED_FORMAT, PUBLISHED_FORMAT], signal);
  if (key) return { kind: 'gguf-file', path: await storedGguf(modelFolder(key)), identity: identityOf(key) };
  const { lookUpHubModel } = await import('./hub-lookup.js');
  return onHub(await lookUpHubModel(name, signal));
}

async function ggufFile(path: string): Promise<ModelSource> {
  return { kind: 'gguf-file', path, identity: await fingerprint([path]) };
}

async function inFolder(path: string): Promise<ModelSource> {
  const files = await readdir(path);
  const [gguf] = chooseGguf(files, undefined, path);
  if (gguf) return ggufFile(join(path, gguf));
  const revision = await fingerprint(publisherFiles(files).map((file) => join(path, file)));
  const stored = { name: basename(path), revision, format: CONVERTED_FORMAT, files: [] };
  return { kind: 'folder', path, stored, identity: identityOf(stored) };
}

async function fingerprint(paths: readonly string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const path of paths) {
    const { size, mtimeMs } = await stat(path);
    hash.update(JSON.stringify([path, size, mtimeMs]));
  }
  return hash.digest('hex');
}
