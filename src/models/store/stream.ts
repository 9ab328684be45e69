import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { replaceFile } from '../../system/replace-file.js';
import { inPieces } from '../pieces.js';
import { sizeOf, type OnBytes } from './download.js';
import { hashFile } from './file-hash.js';
import { fetchFrom, publishedHash, wrongChecksum } from './hub-file.js';
import { totalSize, type HubModel } from './hub.js';

/**
 * Works a piece of a streamed file into the result, in `folder`. Returns how many of its bytes it used; the rest come
 * again with the next piece. A piece may also come twice.
 */
export type Convert = (
  piece: {
    readonly folder: string;
    readonly path: string;
    readonly offset: number;
    readonly bytes: Uint8Array;
  },
  signal: AbortSignal,
) => Promise<number>;

/** Holds how many bytes of the streamed files are in the result. */
const PROGRESS = 'streamed-bytes';

export async function bytesToStream(model: HubModel, folder: string): Promise<number> {
  return totalSize(model.streamed?.files ?? []) - (await bytesConverted(model, folder));
}

/**
 * Completes the result of a model's streamed files, without ever storing them. They are checked against their published
 * hashes on the way. A hash cannot be carried over from an earlier run, so then the result is checked instead.
 */
export async function streamFiles(
  model: HubModel,
  folder: string,
  convert: Convert,
  onBytes: OnBytes,
  signal: AbortSignal,
): Promise<void> {
  const { files, result } = model.streamed!;
  const discard = (): Promise<unknown> =>
    Promise.all([PROGRESS, result.path].map((path) => rm(join(folder, path), { force: true })));
  const resumedAt = await bytesConverted(model, folder);
  if (resumedAt === 0) await discard();
  let finished = 0;
  for (const file of files) {
    const start = Math.max(0, resumedAt - finished);
    const { hash, expected } = publishedHash(file);
    let offset = start;
    const chunks = fetchFrom(model, file, start, () => onBytes(finished + offset, 'rate-limited'), signal);
    await inPieces(chunks, async (bytes) => {
      const used = await convert({ folder, path: file.path, offset, bytes }, signal);
      hash.update(bytes.subarray(0, used));
      offset += used;
      await replaceFile(join(folder, PROGRESS), (draft) => writeFile(draft, String(finished + offset)));
      onBytes(finished + offset);
      return used;
    });
    if (start === 0 && hash.digest('hex') !== expected) {
      await discard();
      throw wrongChecksum(model, file);
    }
    finished += file.size;
  }
  if (resumedAt === 0 || (await hashFile(join(folder, result.path), signal)) === result.sha256) return;
  await discard();
  return streamFiles(model, folder, convert, onBytes, signal);
}

async function bytesConverted({ streamed }: HubModel, folder: string): Promise<number> {
  if (!streamed || (await sizeOf(join(folder, streamed.result.path))) === 0) return 0;
  const count = Number(await readFile(join(folder, PROGRESS), 'utf8').catch(() => 0));
  return Number.isInteger(count) && count > 0 && count <= totalSize(streamed.files) ? count : 0;
}
