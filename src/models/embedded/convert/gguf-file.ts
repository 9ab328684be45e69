import { BLOCK_BYTES, BLOCK_VALUES, quantizeQ4, quantizeQ8, type Quantization } from './quantize.js';

/** A bare number is an unsigned 32-bit integer. */
export type MetadataValue =
  | string
  | number
  | boolean
  | { readonly float: number }
  | { readonly strings: readonly string[] }
  | { readonly integers: readonly number[] };

export interface Tensor {
  readonly name: string;
  /** Outermost dimension first. */
  readonly shape: readonly number[];
  readonly type: Quantization | 'f32';
}

export interface GgufLayout<Placed> {
  readonly header: Uint8Array;
  /** Each with the place of its first byte in the file. */
  readonly tensors: readonly (Placed & { readonly position: number })[];
  readonly fileBytes: number;
}

const VERSION = 3;
const ALIGNMENT = 32;
const VALUE_TYPE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const TENSOR_TYPE = { f32: 0, q4_0: 2, q8_0: 8 };

/** Gives every tensor its place before any is read, so that they can be written in the order in which they arrive. */
export function layOutGguf<Placed extends Tensor>(
  metadata: Readonly<Record<string, MetadataValue>>,
  tensors: readonly Placed[],
): GgufLayout<Placed> {
  const entries = Object.entries(metadata);
  const parts: Uint8Array[] = [
    Buffer.from('GGUF'),
    uint32(VERSION),
    uint64(tensors.length),
    uint64(entries.length),
  ];
  for (const [key, value] of entries) parts.push(string(key), Buffer.concat(typedValue(value)));
  const offsets: number[] = [];
  let dataBytes = 0;
  for (const { name, shape, type } of tensors) {
    const dimensions = shape.toReversed().map(uint64);
    parts.push(
      string(name),
      uint32(shape.length),
      ...dimensions,
      uint32(TENSOR_TYPE[type]),
      uint64(dataBytes),
    );
    offsets.push(dataBytes);
    dataBytes += aligned(
      storedBytes(
        type,
        shape.reduce((product, length) => product * length),
      ),
    );
  }
  const header = Buffer.concat(parts);
  const dataStart = aligned(header.length);
  return {
    header,
    tensors: tensors.map((tensor, index) => ({ ...tensor, position: dataStart + offsets[index]! })),
    fileBytes: dataStart + dataBytes,
  };
}

export function storedBytes(type: Tensor['type'], values: number): number {
  return type === 'f32' ? values * 4 : (values / BLOCK_VALUES) * BLOCK_BYTES[type];
}

export function encode(type: Tensor['type'], values: Float32Array): Uint8Array {
  return { f32: bytesOf, q8_0: quantizeQ8, q4_0: quantizeQ4 }[type](values);
}

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

function typedValue(value: MetadataValue): Uint8Array[] {
  if (typeof value === 'string') return [uint32(VALUE_TYPE.string), string(value)];
  if (typeof value === 'number') return [uint32(VALUE_TYPE.uint32), uint32(value)];
  if (typeof value === 'boolean') return [uint32(VALUE_TYPE.bool), Uint8Array.of(Number(value))];
  if ('float' in value) return [uint32(VALUE_TYPE.float32), bytesOf(Float32Array.of(value.float))];
  const [type, items] =
    'strings' in value
      ? [VALUE_TYPE.string, value.strings.map(string)]
      : [VALUE_TYPE.int32, value.integers.map(uint32)];
  return [uint32(VALUE_TYPE.array), uint32(type), uint64(items.length), Buffer.concat(items)];
}

const bytesOf = ({ buffer }: ArrayBufferView): Uint8Array => new Uint8Array(buffer);
const uint32 = (value: number): Uint8Array => bytesOf(Uint32Array.of(value));
const uint64 = (value: number): Uint8Array => bytesOf(BigUint64Array.of(BigInt(value)));
const string = (text: string): Uint8Array =>
  Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);
