import { rm } from 'node:fs/promises';
import * as vscode from 'vscode';
import { cacheFolder, answersFolder, prefixFolder } from '../models/store/folder.js';
import { formatBytes } from '../models/store/host.js';
import { folderSize, listStoredModels, removeStoredModel } from '../models/store/stored-models.js';
import { untilAborted } from '../core/until-aborted.js';
import { whileWaiting } from './models/waiting.js';
import { inert } from './notify.js';
import type { Tasks } from './tasks.js';

interface Item extends vscode.QuickPickItem {
  readonly bytes: number;
  /** A running check can do without a cache, but not without its model. */
  readonly isModel?: true;
  remove(signal: AbortSignal): Promise<unknown>;
}

/** Lists downloaded models and caches, and removes those that the user ticks. */
export async function manageStorage(tasks: Tasks, releaseModels: () => Promise<void>): Promise<void> {
  const items = await storedItems();
  if (items.length === 0) {
    void vscode.window.showInformationMessage(inert(`Maieutic has nothing stored in ${cacheFolder()}.`));
    return;
  }
  const picked = await vscode.window.showQuickPick(items, {
    title: `${sizeOf(items)} in ${cacheFolder()}`,
    placeHolder: 'Tick what to remove. A model is downloaded again when a check needs it.',
    canPickMany: true,
  });
  if (!picked?.length) return;
  const removesModel = picked.some(({ isModel }) => isModel);
  if (removesModel && !(await checksHaveFinished(tasks))) return;
  await tasks.run({ title: 'Removing downloads' }, async (_, signal) => {
    if (removesModel) await releaseModels();
    for (const item of picked) await item.remove(signal);
    void vscode.window.showInformationMessage(`Removed ${sizeOf(picked)}.`);
  });
}

/** False if the user would rather not wait. */
async function checksHaveFinished(tasks: Tasks): Promise<boolean> {
  if (tasks.titles.length === 0) return true;
  const finished = await whileWaiting('Models are removed once the running checks finish', (signal) =>
    untilAborted(tasks.idle(), signal).then(() => true),
  );
  return finished ?? false;
}

async function storedItems(): Promise<Item[]> {
  const stored = await listStoredModels();
  const models = [...new Set(stored.map(({ name }) => name))].map((name): Item => {
    const versions = stored.filter((model) => model.name === name);
    return {
      label: inert(name),
      description: `${sizeOf(versions)}${versions.some(({ key }) => key) ? '' : ', unfinished'}`,
      bytes: total(versions),
      isModel: true,
      remove: (signal) => removeStoredModel(name, signal),
    };
  });
  const caches = [
    await folderItem('Cached answers', answersFolder()),
    await folderItem('Cached prompt states', prefixFolder()),
  ];
  return [...models, ...caches.filter(({ bytes }) => bytes > 0)];
}

async function folderItem(label: string, folder: string): Promise<Item> {
  const bytes = await folderSize(folder);
  return {
    label,
    description: formatBytes(bytes),
    bytes,
    // A running check may write a file into the folder as it goes.
    remove: () => rm(folder, { recursive: true, force: true, maxRetries: 5 }),
  };
}

const total = (items: readonly { bytes: number }[]): number =>
  items.reduce((sum, { bytes }) => sum + bytes, 0);
const sizeOf = (items: readonly { bytes: number }[]): string => formatBytes(total(items));
