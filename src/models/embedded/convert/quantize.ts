export const BLOCK_VALUES = 32;
export const BLOCK_BYTES = { q8_0: 2 + BLOCK_VALUES, q4_0: 2 + BLOCK_VALUES / 2 };

export type Quantization = keyof typeof BLOCK_BYTES;

/** GGUF's Q8_0: each run of 32 values becomes a half-precision scale and 32 signed bytes. */
export function quantizeQ8(values: Float32Array): Uint8Array {
  const bytes = new Uint8Array((values.length / BLOCK_VALUES) * BLOCK_BYTES.q8_0);
  for (let start = 0, out = 0; start < values.length; start += BLOCK_VALUES) {
    let largest = 0;
    for (let i = start; i < start + BLOCK_VALUES; i++) largest = Math.max(largest, Math.abs(values[i]!));
    const { bits, value: scale } = halfAtLeast(largest / 127);
    bytes[out++] = bits;
    bytes[out++] = bits >> 8;
    const inverse = scale === 0 ? 0 : 1 / scale;
    // Shifted above zero, truncation rounds to the nearest, at a fraction of the cost of Math.round.
    for (let i = start; i < start + BLOCK_VALUES; i++) bytes[out++] = (values[i]! * inverse + 256.5) | 0;
  }
  return bytes;
}

/**
 * GGUF's Q4_0: a half-precision scale and 32 numbers from -8 to 7, stored plus 8. The scale's sign makes the largest
 * value -8. Each byte holds one of the first 16 numbers, and above it one of the last.
 */
export function quantizeQ4(values: Float32Array): Uint8Array {
  const bytes = new Uint8Array((values.length / BLOCK_VALUES) * BLOCK_BYTES.q4_0);
  const half = BLOCK_VALUES / 2;
  for (let start = 0, out = 0; start < values.length; start += BLOCK_VALUES) {
    let largest = 0;
    let extreme = 0;
    for (let i = start; i < start + BLOCK_VALUES; i++) {
      const size = Math.abs(values[i]!);
      if (size > largest) {
        largest = size;
        extreme = values[i]!;
      }
    }
    const { bits, value: scale } = halfAtLeast(largest / 8);
    bytes[out++] = bits;
    bytes[out++] = (bits >> 8) | (extreme > 0 ? 0x80 : 0);
    const inverse = scale === 0 ? 0 : (extreme > 0 ? -1 : 1) / scale;
    for (let i = start; i < start + half; i++) {
      const low = (values[i]! * inverse + 8.5) | 0;
      const high = (values[i + half]! * inverse + 8.5) | 0;
      // Takes 16 down to 15.
      bytes[out++] = (low - (low >> 4)) | ((high - (high >> 4)) << 4);
    }
  }
  return bytes;
}

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);
const SMALLEST_NORMAL_HALF = 2 ** -14;
const SUBNORMAL_STEP = 2 ** -24;

/** Rounding the scale up keeps every quotient within range. */
function halfAtLeast(value: number): { bits: number; value: number } {
  if (value < SMALLEST_NORMAL_HALF) {
    const bits = Math.ceil(value / SUBNORMAL_STEP);
    return { bits, value: bits * SUBNORMAL_STEP };
  }
  single[0] = value;
  // A half has 13 fewer fraction bits than a single, and an exponent bias of 15 for 127.
  const kept = (singleBits[0]! + 0x1fff) >>> 13;
  singleBits[0] = kept << 13;
  return { bits: kept - ((127 - 15) << 10), value: single[0] };
}
