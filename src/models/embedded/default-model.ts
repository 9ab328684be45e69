import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatBytes, type StoreHost } from '../store/host.js';
import { downloadSize, type HubModel } from '../store/hub.js';
import { modelFolder } from '../store/stored-models.js';
import { DEFAULT_MODEL, EARLIER_MODEL } from './catalog.js';

export const isStored = (model: HubModel): boolean => existsSync(modelFolder(model));

/** The model to use where none is named. Whoever has the earlier one keeps it until they fetch its successor. */
export function defaultModel(): HubModel {
  return isStored(EARLIER_MODEL) && !isStored(DEFAULT_MODEL) ? EARLIER_MODEL : DEFAULT_MODEL;
}

/** Says that the earlier model has a successor, the first time that any window or terminal can. */
export async function mentionSuccessor(host: StoreHost): Promise<void> {
  if (!host.onSuccessor) return;
  try {
    await writeFile(join(modelFolder(EARLIER_MODEL), 'successor-mentioned'), '', { flag: 'wx' });
  } catch {
    return;
  }
  host.onSuccessor({
    model: DEFAULT_MODEL.name,
    message:
      `Maieutic still uses ${EARLIER_MODEL.name}, which you have. ${DEFAULT_MODEL.name} knows more, ` +
      `takes the same room, and is a download of ${formatBytes(downloadSize(DEFAULT_MODEL))}.`,
  });
}
