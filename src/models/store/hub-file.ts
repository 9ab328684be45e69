import { createHash, type Hash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { MaieuticError } from '../../core/errors.js';
import {
  hubAddress,
  hubUnreachable,
  repositoryOf,
  requestFromHub,
  type HubFile,
  type HubModel,
} from './hub.js';

const FRUITLESS_ATTEMPTS = 3;
const RETRY_MILLISECONDS = 300;

/** A file's bytes from `start` on, over as many connections as that takes. It stops once it has reached the file's size. */
export async function* fetchFrom(
  model: HubModel,
  file: HubFile,
  start: number,
  onRateLimit: () => void,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  const filePath = file.path.split('/').map(encodeURIComponent).join('/');
  const path = `${repositoryOf(model.name)}/resolve/${model.revision}/${filePath}`;
  for (let position = start, fruitless = 0; position < file.size;) {
    await delay(fruitless * RETRY_MILLISECONDS, undefined, { signal });
    const before = position;
    let failure = hubUnreachable(model.name, new Error('the reply ended early'));
    try {
      const headers: Record<string, string> = position > 0 ? { range: `bytes=${position}-` } : {};
      const response = await requestFromHub(model.name, path, { headers, onRateLimit }, signal);
      // A server may ignore the range and send everything.
      let toSkip = response.status === 206 ? 0 : position;
      for await (const chunk of response.body ?? []) {
        const fresh = (chunk as Uint8Array).subarray(toSkip);
        toSkip -= chunk.length - fresh.length;
        position += fresh.length;
        yield fresh;
        if (position > file.size) return;
      }
    } catch (error) {
      signal.throwIfAborted();
      failure = error instanceof MaieuticError ? error : hubUnreachable(model.name, error);
      if (failure.code !== 'unreachable') throw failure;
    }
    fruitless = position > before ? 0 : fruitless + 1;
    if (fruitless === FRUITLESS_ATTEMPTS) throw failure;
  }
}

/** A hash to feed the file to, and the digest that its publisher gives. */
export function publishedHash(file: HubFile): { hash: Hash; expected: string } {
  return 'sha256' in file
    ? { hash: createHash('sha256'), expected: file.sha256 }
    : { hash: createHash('sha1').update(`blob ${file.size}\0`), expected: file.gitSha1 };
}

export const wrongChecksum = (model: HubModel, file: HubFile): MaieuticError =>
  new MaieuticError(
    'damaged-download',
    `${file.path} of ${model.name} arrived from ${hubAddress()} with the wrong checksum, and was deleted. ` +
      'Try again; if it happens again, a proxy or mirror is changing the file.',
  );
