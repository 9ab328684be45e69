import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheFolder, prefixFolder } from './folder.js';
import { withLock } from '../../system/lock.js';
import { isIntact, readManifest, type ModelKey } from './manifest.js';

export interface StoredModel {
  readonly name: string;
  readonly folder: string;
  readonly bytes: number;
  /** Absent for an unfinished download. */
  readonly key?: ModelKey;
}

const UNFINISHED = '.unfinished';

export const modelsFolder = (): string => join(cacheFolder(), 'models');

export function modelFolder({ name, revision, format }: ModelKey): string {
  const readable = name.replace(/[^\w.-]+/g, '--').slice(-80);
  return join(modelsFolder(), `${readable}@${revision.slice(0, 12)}.${format}`);
}

/** Where a model is put together. One rename then makes it appear whole. */
export const workFolder = (folder: string): string => folder + UNFINISHED;

export async function listStoredModels(): Promise<StoredModel[]> {
  const entries = await readdir(modelsFolder()).catch(() => []);
  const models: StoredModel[] = [];
  for (const entry of entries.filter((name) => name.includes('@') && !name.endsWith('.lock')).sort()) {
    const folder = join(modelsFolder(), entry);
    const key = await readManifest(folder);
    const name = key?.name ?? entry.slice(0, entry.indexOf('@')).replace('--', '/').replace('--', ':');
    models.push({ name, folder, bytes: await folderSize(folder), key });
  }
  return models;
}

export async function intactModelNamed(
  name: string,
  formats: readonly string[],
  signal: AbortSignal,
): Promise<ModelKey | undefined> {
  for (const { key, folder } of await listStoredModels()) {
    if (key?.name === name && formats.includes(key.format) && (await isIntact(folder, signal))) return key;
  }
  return undefined;
}

/** Removes every revision and unfinished download of a model, and returns what it removed. */
export async function removeStoredModel(name: string, signal: AbortSignal): Promise<StoredModel[]> {
  const models = (await listStoredModels()).filter((model) => model.name === name);
  for (const { folder } of models) {
    const locked = folder.endsWith(UNFINISHED) ? folder.slice(0, -UNFINISHED.length) : folder;
    const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
    await withLock(locked, remove, () => undefined, signal);
  }
  // These would outlive their model, and the other models remake theirs in seconds.
  if (models.length > 0) await rm(prefixFolder(), { recursive: true, force: true });
  return models;
}

export async function folderSize(folder: string): Promise<number> {
  let bytes = 0;
  // Another process may be renaming or deleting these files.
  for (const path of await readdir(folder, { recursive: true }).catch(() => [])) {
    const found = await stat(join(folder, path)).catch(() => undefined);
    if (found?.isFile()) bytes += found.size;
  }
  return bytes;
}
