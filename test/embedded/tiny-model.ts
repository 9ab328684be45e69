import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeSafetensors, type StoredTensor } from '../verifier/safetensors-file.js';

export const WIDTH = 32;

/**
 * Writes a one-layer model as its publisher would, and returns the files by name. The first value of every row is the
 * row's number, and the largest. With `parts`, the weights are in two files and the template in its own.
 */
export async function writeTinyModel(
  folder: string,
  { config = {}, parts = false }: { config?: Record<string, unknown>; parts?: boolean } = {},
): Promise<Record<string, Buffer>> {
  const settings = JSON.parse(await readFile(join(import.meta.dirname, 'fixtures/tiny-model.json'), 'utf8'));
  const { vocab_size: words, intermediate_size: inner } = Object.assign(settings['config.json'], config);
  const tensor = (...shape: number[]): StoredTensor => {
    const width = shape.at(-1)!;
    const data = new Float32Array(shape.reduce((a, b) => a * b));
    for (let i = 0; i < data.length; i++) data[i] = (Math.floor(i / width) % 1000) / (1 + (i % width));
    return { dtype: 'F32', shape, data };
  };
  const inLayer = (name: string, ...shape: number[]) =>
    [`model.layers.0.${name}.weight`, tensor(...shape)] as const;
  const tensors = [
    inLayer('mlp.down_proj', WIDTH, inner),
    ['model.embed_tokens.weight', tensor(words, WIDTH)] as const,
    inLayer('mlp.gate_proj', inner, WIDTH),
    inLayer('mlp.up_proj', inner, WIDTH),
    inLayer('unused', 3),
    ...[...'qkvo'].map((kind) => inLayer(`self_attn.${kind}_proj`, WIDTH, WIDTH)),
    inLayer('input_layernorm', WIDTH),
    inLayer('post_attention_layernorm', WIDTH),
    ['model.norm.weight', tensor(WIDTH)] as const,
  ];
  const weights = parts
    ? {
        'model-00001-of-00002.safetensors': tensors.slice(0, 4),
        'model-00002-of-00002.safetensors': tensors.slice(4),
      }
    : { 'model.safetensors': tensors };
  for (const [name, part] of Object.entries(weights))
    writeSafetensors(join(folder, name), Object.fromEntries(part));
  const texts = Object.entries(settings).map(([name, value]) => [name, JSON.stringify(value)] as const);
  if (parts) texts.push(['chat_template.jinja', 'its own template']);
  for (const [name, text] of texts) await writeFile(join(folder, name), text);
  const names = [...texts.map(([name]) => name), ...Object.keys(weights)];
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await readFile(join(folder, name))])),
  );
}
