import { crc32 } from 'node:zlib';
import { Decompress } from 'fzstd';
import xz from 'xz-decompress';
import { numberAt, type Bytes } from './bytes.js';

/** A cluster holds about 2 MB. */
const MOST_BYTES = 128 * 2 ** 20;
const CHUNK = 64 * 2 ** 10;
const [XZ, ZSTD] = [4, 5];

/** The low four bits of a cluster's first byte name its compression, and the next says that its offsets are long. */
async function kindOf(file: Bytes, cluster: number): Promise<{ compression: number; width: 4 | 8 }> {
  const flags = (await file.read(cluster, 1)).readUInt8();
  return { compression: flags & 15, width: flags & 16 ? 8 : 4 };
}

/** Where a blob lies in the file. Undefined if its cluster is compressed. */
export async function locateBlob(
  file: Bytes,
  cluster: number,
  blob: number,
): Promise<{ start: number; length: number } | undefined> {
  const { compression, width } = await kindOf(file, cluster);
  if (compression > 1) return undefined;
  const offsets = await file.read(cluster + 1 + blob * width, 2 * width);
  const [start, end] = [numberAt(offsets, 0, width), numberAt(offsets, width, width)];
  return { start: cluster + 1 + start, length: end - start };
}

/** Unpacks the cluster only as far as the blob's end. `cluster` is its position in the file. */
export async function readBlob(file: Bytes, cluster: number, blob: number): Promise<Buffer> {
  const limited = (length: number): number => {
    if (length > MOST_BYTES) throw new Error(`it has an entry of more than ${MOST_BYTES / 2 ** 20} MB`);
    return length;
  };
  const plain = await locateBlob(file, cluster, blob);
  if (plain) return file.read(plain.start, limited(plain.length));

  const { compression, width } = await kindOf(file, cluster);
  if (compression !== XZ && compression !== ZSTD) throw new Error('its compression is neither zstd nor xz');
  const parts: Uint8Array[] = [];
  let size = 0;
  let span: { start: number; end: number } | undefined;
  const isEnough = (): boolean => span !== undefined && size >= span.end;
  const take = (part: Uint8Array): void => {
    // A decoder uses its buffer again.
    parts.push(part.slice());
    size = limited(size + part.length);
    if (span || size < (blob + 2) * width) return;
    const offsets = Buffer.concat(parts);
    span = {
      start: numberAt(offsets, blob * width, width),
      end: numberAt(offsets, (blob + 1) * width, width),
    };
  };
  let position = cluster + 1;
  const next = async (): Promise<Buffer> => {
    const chunk = await file.read(position, CHUNK);
    position += chunk.length;
    return chunk;
  };
  try {
    await (compression === XZ ? unpackXz : unpackZstd)(next, take, isEnough);
  } catch (error) {
    // The file does not say where a cluster ends, so a decoder may run into what follows it.
    if (!isEnough()) throw error;
  }
  if (!span || !isEnough()) throw new Error('a cluster ends too early');
  return Buffer.concat(parts).subarray(span.start, span.end);
}

type Unpack = (
  next: () => Promise<Buffer>,
  take: (part: Uint8Array) => void,
  isEnough: () => boolean,
) => Promise<void>;

const unpackZstd: Unpack = async (next, take, isEnough) => {
  const decoder = new Decompress(take);
  while (!isEnough()) {
    const chunk = await next();
    if (chunk.length === 0) return;
    decoder.push(new Uint8Array(chunk));
  }
};

const unpackXz: Unpack = async (next, take, isEnough) => {
  const packed = new Response(await xzStream(next)).body!;
  for await (const part of new xz.XzReadableStream(packed) as unknown as AsyncIterable<Uint8Array>) {
    take(part);
    if (isEnough()) return;
  }
};

/** The decoder refuses what follows a stream. A footer is a checksum, the six bytes that it covers, and "YZ". */
async function xzStream(next: () => Promise<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for (
    let chunk = await next();
    chunk.length > 0 && chunks.length < MOST_BYTES / CHUNK;
    chunk = await next()
  ) {
    const recent = Buffer.concat([chunks.at(-1) ?? Buffer.alloc(0), chunk]);
    for (let at = recent.indexOf('YZ', 10); at >= 0; at = recent.indexOf('YZ', at + 1)) {
      if (crc32(recent.subarray(at - 6, at)) === recent.readUInt32LE(at - 10))
        return Buffer.concat([...chunks.slice(0, -1), recent.subarray(0, at + 2)]);
    }
    chunks.push(chunk);
  }
  throw new Error('a cluster has no end');
}
