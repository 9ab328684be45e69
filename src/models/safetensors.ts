import { open, type FileHandle } from 'node:fs/promises';
import { z } from 'zod';
import { MaieuticError } from '../core/errors.js';

export interface Safetensors {
  /** Every tensor's shape by name, outermost dimension first. */
  readonly shapes: ReadonlyMap<string, readonly number[]>;
  /** Needs only the file's header. */
  locate(name: string): TensorPlace;
  /** Reads an F32, F16 or BF16 tensor, row by row. */
  read(name: string): Promise<Float32Array>;
  close(): Promise<void>;
}

export interface TensorPlace {
  readonly start: number;
  readonly end: number;
  readonly valueBytes: number;
  /** Takes any run of whole values. */
  decode(bytes: ArrayBuffer): Float32Array;
}

const LENGTH_BYTES = 8;
/** The format's own limit. */
const MOST_HEADER_BYTES = 100_000_000;
const VALUE_BYTES: Record<string, number> = { F32: 4, F16: 2, BF16: 2 };

const size = z.int().nonnegative();
const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(size),
  data_offsets: z.tuple([size, size]),
});
const headerSchema = z
  .record(z.string(), z.unknown())
  .transform((header) => new Map(Object.entries(header).filter(([name]) => name !== '__metadata__')))
  .pipe(z.map(z.string(), entrySchema));
type Entry = z.infer<typeof entrySchema>;

/** Opens a safetensors file, holding only its header in memory. */
export async function openSafetensors(path: string): Promise<Safetensors> {
  const unusable = (cause: string): MaieuticError =>
    new MaieuticError(
      'bad-model',
      `The weights in ${path} cannot be used: ${cause}. Download the model again.`,
    );
  const file = await open(path);
  const header = await readHeader(file).catch(() => undefined);
  if (!header) {
    await file.close();
    throw unusable('it is not a safetensors file');
  }
  const locate = (name: string): TensorPlace => {
    const entry = header.entries.get(name);
    if (!entry) throw unusable(`it has no tensor ${name}`);
    const valueBytes = VALUE_BYTES[entry.dtype];
    if (!valueBytes) throw unusable(`${name} holds ${entry.dtype}, not F32, F16 or BF16`);
    const [start, end] = entry.data_offsets.map((offset) => header.dataStart + offset) as [number, number];
    if (end - start !== entry.shape.reduce((product, length) => product * length, valueBytes)) {
      throw unusable(`the size of ${name} does not fit its shape`);
    }
    return { start, end, valueBytes, decode: (bytes) => decode(entry.dtype, bytes) };
  };
  return {
    shapes: new Map([...header.entries].map(([name, entry]) => [name, entry.shape])),
    locate,
    async read(name) {
      const { start, end, decode } = locate(name);
      if (end > header.fileBytes) throw unusable(`it ends before ${name} does`);
      return decode(await readBytes(file, start, end - start));
    },
    close: () => file.close(),
  };
}

/** The length of the header of a file that begins with `bytes`. Undefined until they hold all of it. */
export function headerLength(bytes: Uint8Array): number | undefined {
  if (bytes.length < LENGTH_BYTES) return undefined;
  const length = Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  // What is too long to be a header is refused when it is opened.
  if (length > MOST_HEADER_BYTES) return LENGTH_BYTES;
  return bytes.length < LENGTH_BYTES + length ? undefined : LENGTH_BYTES + length;
}

async function readHeader(
  file: FileHandle,
): Promise<{ entries: Map<string, Entry>; dataStart: number; fileBytes: number } | undefined> {
  const length = Number(new DataView(await readBytes(file, 0, LENGTH_BYTES)).getBigUint64(0, true));
  if (length > MOST_HEADER_BYTES) return undefined;
  const json = new TextDecoder().decode(await readBytes(file, LENGTH_BYTES, length));
  const entries = headerSchema.parse(JSON.parse(json));
  const dataStart = LENGTH_BYTES + length;
  return { entries, dataStart, fileBytes: (await file.stat()).size };
}

async function readBytes(file: FileHandle, position: number, length: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  for (let filled = 0; filled < length;) {
    const { bytesRead } = await file.read(bytes, filled, length - filled, position + filled);
    if (bytesRead === 0) throw new Error('the weights file ends early');
    filled += bytesRead;
  }
  return bytes.buffer;
}

function decode(dtype: string, bytes: ArrayBuffer): Float32Array {
  if (dtype === 'F32') return new Float32Array(bytes);
  const halves = new Uint16Array(bytes);
  const values = new Float32Array(halves.length);
  if (dtype === 'BF16') {
    const bits = new Uint32Array(values.buffer);
    for (let i = 0; i < halves.length; i++) bits[i] = halves[i]! << 16;
  } else {
    const table = Float32Array.from({ length: 1 << 16 }, (_, bits) => halfToNumber(bits));
    for (let i = 0; i < halves.length; i++) values[i] = table[halves[i]!]!;
  }
  return values;
}

function halfToNumber(bits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}
