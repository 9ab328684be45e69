import assert from 'node:assert/strict';
import { readdir, readFile, rm, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { GGMLQuantizationType, gguf } from '@huggingface/gguf';
import fc from 'fast-check';
import { Converter } from '../../src/models/embedded/convert/converter.js';
import { BLOCK_BYTES, quantizeQ4, quantizeQ8 } from '../../src/models/embedded/convert/quantize.js';
import { createEmbeddedModel } from '../../src/models/embedded/embedded-model.js';
import { startHub } from '../store/stand-in-hub.js';
import { folderWith } from '../folder.js';
import { writeTinyModel } from './tiny-model.js';

const { signal } = new AbortController();

function scaleOf(block: Uint8Array): number {
  const bits = block[0]! | ((block[1]! & 0x7f) << 8);
  const size = bits < 1024 ? bits * 2 ** -24 : (1 + (bits % 1024) / 1024) * 2 ** ((bits >> 10) - 15);
  return block[1]! & 0x80 ? -size : size;
}

const fromQ8 = (block: Uint8Array): number[] =>
  [...Int8Array.from(block.subarray(2, BLOCK_BYTES.q8_0))].map((value) => value * scaleOf(block));

function fromQ4(block: Uint8Array): number[] {
  const bytes = [...block.subarray(2, BLOCK_BYTES.q4_0)];
  return [...bytes.map((byte) => byte & 15), ...bytes.map((byte) => byte >> 4)].map(
    (value) => (value - 8) * scaleOf(block),
  );
}

test('quantized values are within half a step of the originals, or a whole one at the short end of 4 bits', () => {
  const block = fc.array(fc.float({ min: -1, max: 1, noNaN: true }), { minLength: 32, maxLength: 32 });
  fc.assert(
    fc.property(block, fc.integer({ min: -20, max: 10 }), (numbers, exponent) => {
      const values = Float32Array.from(numbers, (value) => value * 2 ** exponent);
      const step = (steps: number): number => (Math.max(...values.map(Math.abs)) / steps) * 1.002 + 2 ** -24;
      fromQ8(quantizeQ8(values)).forEach((value, i) =>
        assert.ok(Math.abs(value - values[i]!) <= step(127) / 2),
      );
      const small = quantizeQ4(values);
      fromQ4(small).forEach((value, i) => {
        const isClipped = values[i]! / scaleOf(small) >= 7.5;
        assert.ok(Math.abs(value - values[i]!) <= step(8) / (isClipped ? 1 : 2));
      });
    }),
    { seed: 3, numRuns: 500 },
  );
});

test("converts a publisher's folder, leaves it as it was, and does the same for those files on the hub", async (t) => {
  const { cache: folder } = await startHub(t, {});
  const files = await writeTinyModel(folder);
  const path = await createEmbeddedModel(folder, {}).weightsPath(signal);
  assert.deepEqual((await readdir(folder)).sort(), [...Object.keys(files), 'models'].sort());

  const { metadata, tensorInfos, tensorDataOffset } = await gguf(path, { allowLocalFile: true });
  const value = (key: string): unknown => Reflect.get(metadata, key);
  assert.deepEqual(value('tokenizer.ggml.tokens'), ['<end>', 'a', 'é', '[PAD3]']);
  assert.deepEqual(value('tokenizer.ggml.token_type'), [3, 1, 1, 5]);
  assert.deepEqual(value('tokenizer.ggml.merges'), ['a é']);
  assert.deepEqual([value('llama.rope.dimension_count'), value('llama.rope.freq_base')], [4, 10_000]);
  assert.deepEqual(tensorInfos[0]?.shape, [32n, 4n]);

  const data = (await readFile(path)).subarray(Number(tensorDataOffset));
  const firstRows = (name: string): number[] => {
    const { offset, dtype } = tensorInfos.find((info) => info.name === name)!;
    assert.equal(dtype, GGMLQuantizationType.Q8_0);
    const row = (index: number): number =>
      fromQ8(data.subarray(Number(offset) + index * BLOCK_BYTES.q8_0))[0]!;
    return Array.from({ length: 8 }, (_, index) => Math.round(row(index)));
  };
  assert.deepEqual(firstRows('blk.0.attn_k.weight'), [0, 2, 1, 3, 4, 6, 5, 7]);
  assert.deepEqual(firstRows('blk.0.attn_v.weight'), [0, 1, 2, 3, 4, 5, 6, 7]);

  await t.test('from the hub', async (inner) => {
    await startHub(inner, files);
    const fetched = await readFile(await createEmbeddedModel('acme/tiny', {}).weightsPath(signal));
    assert.ok(fetched.subarray(-data.length).equals(data));
  });
});

const converter = (folder: string, target: string): Promise<Converter> =>
  Converter.start({ name: 'tiny', folder, target: join(folder, target), quantization: 'q4_0' });

test('a SmolLM3 in two parts gives the same 4-bit file, however its bytes are cut into pieces', async (t) => {
  const folder = folderWith(t, {});
  const files = await writeTinyModel(folder, { config: { model_type: 'smollm3' }, parts: true });
  await (await converter(folder, 'whole')).convertFolder(() => undefined, signal);
  const whole = await readFile(join(folder, 'whole'));

  const { metadata, tensorInfos, tensorDataOffset } = await gguf(join(folder, 'whole'), {
    allowLocalFile: true,
  });
  const keys = ['general.architecture', 'smollm3.block_count', 'tokenizer.chat_template'];
  assert.deepEqual(
    keys.map((key) => Reflect.get(metadata, key)),
    ['smollm3', 1, 'its own template'],
  );
  const [words, , queries] = tensorInfos;
  assert.deepEqual([words!.dtype, queries!.dtype], [GGMLQuantizationType.Q8_0, GGMLQuantizationType.Q4_0]);
  const row = (index: number): number =>
    fromQ4(whole.subarray(Number(tensorDataOffset + queries!.offset) + index * BLOCK_BYTES.q4_0))[0]!;
  assert.deepEqual([1, 2, 3, 5].map(row), [2, 1, 3, 6]);

  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.integer({ min: 1, max: 3000 }), { minLength: 3, maxLength: 9 }),
      async (sizes) => {
        await rm(join(folder, 'pieces'), { force: true });
        for (const [path, all] of Object.entries(files).filter(([name]) => name.endsWith('.safetensors'))) {
          for (let [offset, end, turn] = [0, 0, 0]; end < all.length; turn++) {
            end += sizes[turn % sizes.length]!;
            const piece = { path, offset, bytes: all.subarray(offset, end) };
            offset += await (await converter(folder, 'pieces')).convertPiece(piece);
          }
        }
        assert.ok(whole.equals(await readFile(join(folder, 'pieces'))));
      },
    ),
    { seed: 1, numRuns: 8 },
  );
});

const SECOND_PART = 'model-00002-of-00002.safetensors';
for (const [fault, config, damage, message] of [
  ['stretched positions', { rope_scaling: { factor: 8 } }, undefined, /rope_scaling.*GGUF build/],
  ['positions in other layers', { no_rope_layers: [0] }, undefined, /no_rope_layers.*GGUF build/],
  ['other shapes than its config says', { num_key_value_heads: 4 }, undefined, /do not fit.*k_proj/],
  ['a part missing', {}, rm, /lack .*layernorm/],
  ['a part cut short', {}, (path: string) => truncate(path, 5000), /end before/],
] as const) {
  test(`refuses a model with ${fault}`, async (t) => {
    const folder = folderWith(t, {});
    await writeTinyModel(folder, { config, parts: true });
    await damage?.(join(folder, SECOND_PART));
    const converted = converter(folder, 'out').then((made) => made.convertFolder(() => undefined, signal));
    await assert.rejects(converted, { code: 'bad-model', message });
  });
}
