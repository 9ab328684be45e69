import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { MaieuticError } from '../../../core/errors.js';

const count = z.int().positive();
const off = z.literal(false).optional();

// Whatever the conversion would get silently wrong is refused here.
const configSchema = z.object({
  model_type: z.enum(['llama', 'smollm3']),
  hidden_act: z.literal('silu'),
  attention_bias: off,
  mlp_bias: off,
  rope_scaling: z.null().optional(),
  use_sliding_window: off,
  // llama.cpp leaves the positions out of every fourth layer of a SmolLM3.
  no_rope_layer_interval: z.literal(4).optional(),
  no_rope_layers: z
    .array(z.int())
    .refine((layers) => layers.every((rotates, layer) => rotates === (layer % 4 === 3 ? 0 : 1)))
    .optional(),
  rope_theta: z.number(),
  rms_norm_eps: z.number(),
  hidden_size: count,
  intermediate_size: count,
  max_position_embeddings: count,
  num_attention_heads: count,
  num_key_value_heads: count,
  num_hidden_layers: count,
  head_dim: count.optional(),
  vocab_size: count,
  tie_word_embeddings: z.boolean().default(false),
  bos_token_id: z.int(),
  eos_token_id: z.int(),
});

const SMOLLM3_WORDS = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

const splitBy = (first: z.ZodRawShape): z.ZodType =>
  z.object({
    pretokenizers: z.tuple([
      z.object(first),
      z.object({ type: z.literal('ByteLevel'), add_prefix_space: z.literal(false) }),
    ]),
  });

const tokenizerSchema = z.object({
  normalizer: z.null(),
  // Becomes llama.cpp's name for the same way to split words.
  pre_tokenizer: z.union([
    splitBy({ type: z.literal('Digits'), individual_digits: z.literal(true) }).transform(() => 'smollm'),
    splitBy({ pattern: z.object({ Regex: z.literal(SMOLLM3_WORDS) }) }).transform(() => 'smaug-bpe'),
  ]),
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })),
  model: z.object({
    type: z.literal('BPE'),
    vocab: z.record(z.string(), z.int()),
    merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(' '))])),
  }),
});

const chatSchema = z.object({ chat_template: z.string() });

export type Config = z.infer<typeof configSchema>;
export type Tokenizer = z.infer<typeof tokenizerSchema>;

export interface PublisherFiles {
  readonly config: Config;
  readonly tokenizer: Tokenizer;
  readonly chatTemplate: string;
}

/** The settings that come with the weights of a model in the SmolLM family. */
export async function readPublisherFiles(folder: string, name: string): Promise<PublisherFiles> {
  const read = async <T>(file: string, schema: z.ZodType<T>): Promise<T> => {
    try {
      return schema.parse(JSON.parse(await readFile(join(folder, file), 'utf8')));
    } catch (error) {
      const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
      const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : (error as Error).message;
      throw new MaieuticError(
        'bad-model',
        `${name} cannot be converted (${file}: ${cause}). Only chat models of the SmolLM family are read ` +
          'from safetensors. Name a GGUF build of this model instead.',
      );
    }
  };
  return {
    config: await read('config.json', configSchema),
    tokenizer: await read('tokenizer.json', tokenizerSchema),
    chatTemplate: await readFile(join(folder, 'chat_template.jinja'), 'utf8').catch(
      async () => (await read('tokenizer_config.json', chatSchema)).chat_template,
    ),
  };
}
