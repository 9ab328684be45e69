import { createHash } from 'node:crypto';
import { appendFile, mkdir, open, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { MaieuticError } from '../../core/errors.js';
import { hashFile } from './file-hash.js';
import {
  hubAddress,
  hubUnreachable,
  repositoryOf,
  requestFromHub,
  type HubFile,
  type HubModel,
} from './hub.js';

/** Hears how much has arrived, and whether the rest has to wait. */
type OnBytes = (arrived: number, stage?: 'rate-limited') => void;

const FRUITLESS_ATTEMPTS = 3;
const RETRY_MILLISECONDS = 300;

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
  await appendFile(path, '');
  const resumed = (await sizeOf(path)) > 0;
  for (let fruitless = 0, furthest = await sizeOf(path); furthest < file.size;) {
    const failure = await fetchRest(model, file, path, onBytes, signal).then(
      () => hubUnreachable(model.name, new Error('the reply ended early')),
      (error: unknown) => {
        if (error instanceof MaieuticError && error.code === 'unreachable') return error;
        throw error;
      },
    );
    const size = await sizeOf(path);
    fruitless = size > furthest ? 0 : fruitless + 1;
    furthest = Math.max(furthest, size);
    if (fruitless === FRUITLESS_ATTEMPTS) throw failure;
    await delay(fruitless * RETRY_MILLISECONDS, undefined, { signal });
  }
  if (await hasPublishedHash(file, path, signal)) return onBytes(file.size);
  await rm(path);
  // The fault may lie in the part that an earlier run left.
  if (resumed) return downloadFile(model, file, path, onBytes, signal);
  throw new MaieuticError(
    'damaged-download',
    `${file.path} of ${model.name} arrived from ${hubAddress()} with the wrong checksum, and was deleted. ` +
      'Try again; if it happens again, a proxy or mirror is changing the file.',
  );
}

async function fetchRest(
  model: HubModel,
  file: HubFile,
  path: string,
  onBytes: OnBytes,
  signal: AbortSignal,
): Promise<void> {
  let size = await sizeOf(path);
  const filePath = file.path.split('/').map(encodeURIComponent).join('/');
  const response = await requestFromHub(
    model.name,
    `${repositoryOf(model.name)}/resolve/${model.revision}/${filePath}`,
    {
      headers: size > 0 ? { range: `bytes=${size}-` } : {},
      onRateLimit: () => onBytes(size, 'rate-limited'),
    },
    signal,
  );
  // A server may ignore the range and send everything.
  if (response.status !== 206) size = 0;
  const target = await open(path, size > 0 ? 'a' : 'w');
  try {
    for await (const chunk of chunksOf(response, model.name, signal)) {
      await target.appendFile(chunk);
      size += chunk.length;
      if (size > file.size) return;
      onBytes(size);
    }
  } finally {
    await target.close();
  }
}

/** Tells a cut connection apart from a fault in writing. */
async function* chunksOf(response: Response, name: string, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  try {
    yield* response.body ?? [];
  } catch (error) {
    signal.throwIfAborted();
    throw hubUnreachable(name, error);
  }
}

async function hasPublishedHash(file: HubFile, path: string, signal: AbortSignal): Promise<boolean> {
  const [hash, expected] =
    'sha256' in file
      ? [createHash('sha256'), file.sha256]
      : [createHash('sha1').update(`blob ${file.size}\0`), file.gitSha1];
  return (await hashFile(path, signal, hash)) === expected;
}

const sizeOf = (path: string): Promise<number> =>
  stat(path).then(
    ({ size }) => size,
    () => 0,
  );
