import { join } from 'node:path';
import { MaieuticError } from '../../core/errors.js';
import { openSafetensors, type Safetensors } from '../safetensors.js';
import { writeGguf, type MetadataValue, type Tensor } from './gguf-file.js';
import { readPublisherFiles, type Config, type Tokenizer } from './publisher-files.js';

export interface Conversion {
  readonly name: string;
  /** Holds the publisher's model.safetensors, config and tokenizer. */
  readonly folder: string;
  readonly target: string;
}

const TOKEN_TYPE = { normal: 1, control: 3, userDefined: 4, unused: 5 };
const MOSTLY_Q8_0 = 7;

/** Writes a GGUF file that llama-server and Ollama can load too. */
export async function convertToGguf(
  { name, folder, target }: Conversion,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<void> {
  const { config, tokenizer, chatTemplate } = await readPublisherFiles(folder, name);
  const metadata = {
    'general.architecture': 'llama',
    'general.name': name,
    'general.file_type': MOSTLY_Q8_0,
    'general.quantization_version': 2,
    ...architectureMetadata(config),
    ...tokenizerMetadata(config, tokenizer),
    'tokenizer.chat_template': chatTemplate,
  };
  const weights = await openSafetensors(join(folder, 'model.safetensors'));
  try {
    await writeGguf(target, metadata, tensorsOf(weights, config, name), onProgress, signal);
  } finally {
    await weights.close();
  }
}

const headSize = (config: Config): number =>
  config.head_dim ?? config.hidden_size / config.num_attention_heads;

function architectureMetadata(config: Config): Record<string, MetadataValue> {
  return {
    'llama.vocab_size': config.vocab_size,
    'llama.context_length': config.max_position_embeddings,
    'llama.block_count': config.num_hidden_layers,
    'llama.embedding_length': config.hidden_size,
    'llama.feed_forward_length': config.intermediate_size,
    'llama.attention.head_count': config.num_attention_heads,
    'llama.attention.head_count_kv': config.num_key_value_heads,
    'llama.attention.key_length': headSize(config),
    'llama.attention.value_length': headSize(config),
    'llama.attention.layer_norm_rms_epsilon': { float: config.rms_norm_eps },
    'llama.rope.dimension_count': headSize(config),
    'llama.rope.freq_base': { float: config.rope_theta },
  };
}

function tokenizerMetadata(config: Config, tokenizer: Tokenizer): Record<string, MetadataValue> {
  const tokens = Array.from({ length: config.vocab_size }, (_, id) => `[PAD${id}]`);
  const types = tokens.map(() => TOKEN_TYPE.unused);
  for (const [text, id] of Object.entries(tokenizer.model.vocab)) {
    tokens[id] = text;
    types[id] = TOKEN_TYPE.normal;
  }
  for (const { id, content, special } of tokenizer.added_tokens) {
    tokens[id] = content;
    types[id] = special ? TOKEN_TYPE.control : TOKEN_TYPE.userDefined;
  }
  return {
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'smollm',
    'tokenizer.ggml.tokens': { strings: tokens },
    'tokenizer.ggml.token_type': { integers: types },
    'tokenizer.ggml.merges': { strings: tokenizer.model.merges },
    'tokenizer.ggml.bos_token_id': config.bos_token_id,
    'tokenizer.ggml.eos_token_id': config.eos_token_id,
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.ggml.add_space_prefix': false,
  };
}

const LAYER_TENSORS = {
  attn_norm: 'input_layernorm',
  attn_q: 'self_attn.q_proj',
  attn_k: 'self_attn.k_proj',
  attn_v: 'self_attn.v_proj',
  attn_output: 'self_attn.o_proj',
  ffn_norm: 'post_attention_layernorm',
  ffn_gate: 'mlp.gate_proj',
  ffn_up: 'mlp.up_proj',
  ffn_down: 'mlp.down_proj',
};

function tensorsOf(weights: Safetensors, config: Config, model: string): Tensor[] {
  const tensor = (name: string, source: string): Tensor => {
    const shape = weights.shapes.get(`${source}.weight`);
    if (!shape) {
      throw new MaieuticError(
        'bad-model',
        `The weights of ${model} lack ${source}. Download the model again.`,
      );
    }
    const read = async (): Promise<Float32Array> => {
      const values = await weights.read(`${source}.weight`);
      return /attn_[qk]$/.test(name) ? interleaveHeadHalves(values, headSize(config), shape[1]!) : values;
    };
    return { name: `${name}.weight`, shape, read };
  };
  const layers = Array.from({ length: config.num_hidden_layers }, (_, layer) =>
    Object.entries(LAYER_TENSORS).map(([name, source]) =>
      tensor(`blk.${layer}.${name}`, `model.layers.${layer}.${source}`),
    ),
  );
  return [
    tensor('token_embd', 'model.embed_tokens'),
    ...layers.flat(),
    tensor('output_norm', 'model.norm'),
    ...(config.tie_word_embeddings ? [] : [tensor('output', 'lm_head')]),
  ];
}

/** Rotary positions turn row i of a head with row i + half in the publisher's code, and neighbours in llama.cpp. */
function interleaveHeadHalves(values: Float32Array, headRows: number, width: number): Float32Array {
  const result = new Float32Array(values.length);
  for (let row = 0; row < values.length / width; row++) {
    const inHead = row % headRows;
    const source = row - inHead + (inHead >> 1) + ((inHead % 2) * headRows) / 2;
    result.set(values.subarray(source * width, (source + 1) * width), row * width);
  }
  return result;
}
