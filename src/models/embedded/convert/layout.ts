import { layOutGguf, type GgufLayout, type MetadataValue, type Tensor } from './gguf-file.js';
import type { Config, PublisherFiles, Tokenizer } from './publisher-files.js';
import { BLOCK_VALUES, type Quantization } from './quantize.js';

export interface ConvertedTensor extends Tensor {
  /** Its name in the publisher's files. */
  readonly source: string;
  /** For a matrix whose rows llama.cpp wants in another order, the rows of one attention head. */
  readonly headRows?: number;
}

const TOKEN_TYPE = { normal: 1, control: 3, userDefined: 4, unused: 5 };
const FILE_TYPE = { q4_0: 2, q8_0: 7 };

/** A GGUF file that llama-server and Ollama can load too. */
export function layOutModel(
  name: string,
  { config, tokenizer, chatTemplate }: PublisherFiles,
  quantization: Quantization,
): GgufLayout<ConvertedTensor> {
  const architecture = Object.entries(architectureMetadata(config));
  const metadata = {
    'general.architecture': config.model_type,
    'general.name': name,
    'general.file_type': FILE_TYPE[quantization],
    'general.quantization_version': 2,
    ...Object.fromEntries(architecture.map(([key, value]) => [`${config.model_type}.${key}`, value])),
    ...tokenizerMetadata(config, tokenizer),
    'tokenizer.chat_template': chatTemplate,
  };
  return layOutGguf(metadata, tensorsOf(config, quantization));
}

const headSize = (config: Config): number =>
  config.head_dim ?? config.hidden_size / config.num_attention_heads;

function architectureMetadata(config: Config): Record<string, MetadataValue> {
  return {
    vocab_size: config.vocab_size,
    context_length: config.max_position_embeddings,
    block_count: config.num_hidden_layers,
    embedding_length: config.hidden_size,
    feed_forward_length: config.intermediate_size,
    'attention.head_count': config.num_attention_heads,
    'attention.head_count_kv': config.num_key_value_heads,
    'attention.key_length': headSize(config),
    'attention.value_length': headSize(config),
    'attention.layer_norm_rms_epsilon': { float: config.rms_norm_eps },
    'rope.dimension_count': headSize(config),
    'rope.freq_base': { float: config.rope_theta },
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
    'tokenizer.ggml.pre': tokenizer.pre_tokenizer,
    'tokenizer.ggml.tokens': { strings: tokens },
    'tokenizer.ggml.token_type': { integers: types },
    'tokenizer.ggml.merges': { strings: tokenizer.model.merges },
    'tokenizer.ggml.bos_token_id': config.bos_token_id,
    'tokenizer.ggml.eos_token_id': config.eos_token_id,
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.ggml.add_space_prefix': false,
  };
}

function tensorsOf(config: Config, quantization: Quantization): ConvertedTensor[] {
  const { hidden_size: width, intermediate_size: inner, vocab_size: words } = config;
  const queries = config.num_attention_heads * headSize(config);
  const keys = config.num_key_value_heads * headSize(config);
  const tensor = (name: string, source: string, shape: number[], type: Quantization): ConvertedTensor => ({
    name: `${name}.weight`,
    source: `${source}.weight`,
    shape,
    type: shape.length === 2 && shape[1]! % BLOCK_VALUES === 0 ? type : 'f32',
    headRows: /attn_[qk]$/.test(name) ? headSize(config) : undefined,
  });
  const inLayer: [name: string, source: string, shape: number[]][] = [
    ['attn_norm', 'input_layernorm', [width]],
    ['attn_q', 'self_attn.q_proj', [queries, width]],
    ['attn_k', 'self_attn.k_proj', [keys, width]],
    ['attn_v', 'self_attn.v_proj', [keys, width]],
    ['attn_output', 'self_attn.o_proj', [width, queries]],
    ['ffn_norm', 'post_attention_layernorm', [width]],
    ['ffn_gate', 'mlp.gate_proj', [inner, width]],
    ['ffn_up', 'mlp.up_proj', [inner, width]],
    ['ffn_down', 'mlp.down_proj', [width, inner]],
  ];
  const layers = Array.from({ length: config.num_hidden_layers }, (_, layer) =>
    inLayer.map(([name, source, shape]) =>
      tensor(`blk.${layer}.${name}`, `model.layers.${layer}.${source}`, shape, quantization),
    ),
  );
  // The rows for "True" and "False" give a belief directly, so the vocabulary keeps 8 bits.
  // On 24 claims, SmolLM3's 4-bit layers still moved P(True) from float32's by 0.07 on average, and 0.43 at most.
  return [
    tensor('token_embd', 'model.embed_tokens', [words, width], 'q8_0'),
    ...layers.flat(),
    tensor('output_norm', 'model.norm', [width], 'q8_0'),
    ...(config.tie_word_embeddings ? [] : [tensor('output', 'lm_head', [words, width], 'q8_0')]),
  ];
}
