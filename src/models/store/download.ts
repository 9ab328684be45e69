import { mkdir, open, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hashFile } from './file-hash.js';
import { fetchFrom, publishedHash, wrongChecksum } from './hub-file.js';
import type { HubFile, HubModel } from './hub.js';

/** Hears how much has arrived, and whether the rest has to wait. */
export type OnBytes = (arrived: number, stage?: 'rate-limited') => void;

/** Completes the model's files in `folder`, carrying on from whatever an earlier run left there. */
export async function downloadFiles(
  model: HubModel,
  folder: string,
  onBytes: OnBytes,
  signal: AbortSignal,
): Promise<void> {
  let finished = 0;
  for (const file of model.files) {
    await downloadFile(
      model,
      file,
      join(folder, file.path),
      (bytes, stage) => onBytes(finished + bytes, stage),
      signal,
    );
    finished += file.size;
  }
}

export async function bytesToDownload(model: HubModel, folder: string): Promise<number> {
  let bytes = 0;
  for (const file of model.files) bytes += Math.max(0, file.size - (await sizeOf(join(folder, file.path))));
  return bytes;
}

async function downloadFile(
  model: HubModel,
  file: HubFile,
  path: string,
  onBytes: OnBytes,
  signal: AbortSignal,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  let size = await sizeOf(path);
  const resumed = size > 0;
  const target = await open(path, 'a');
  try {
    for await (const chunk of fetchFrom(model, file, size, () => onBytes(size, 'rate-limited'), signal)) {
      await target.appendFile(chunk);
      size += chunk.length;
      onBytes(Math.min(size, file.size));
    }
  } finally {
    await target.close();
  }
  const { hash, expected } = publishedHash(file);
  if ((await hashFile(path, signal, hash)) === expected) return onBytes(file.size);
  await rm(path);
  // The fault may lie in the part that an earlier run left.
  if (resumed) return downloadFile(model, file, path, onBytes, signal);
  throw wrongChecksum(model, file);
}

export const sizeOf = (path: string): Promise<number> =>
  stat(path).then(
    ({ size }) => size,
    () => 0,
  );
