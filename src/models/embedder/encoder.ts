import { Tokenizer } from '@huggingface/tokenizers';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { TOKENIZER_FILE } from '../onnx/files.js';
import { loadGraph } from '../onnx/runtime.js';

/** One text at a time: the graph rounds on a scale that it takes from its whole input, so a batch would shift each vector. */
export type Encoder = (text: string) => Promise<Int8Array>;

/** The model was trained on 128 tokens, with the two that frame them. */
const MOST_TOKENS = 126;
const MOST_CHARACTERS = 1000;

export async function loadEncoder(folder: string): Promise<Encoder> {
  const file = JSON.parse(await readFile(join(folder, TOKENIZER_FILE), 'utf8'));
  // With no added tokens, the name of a control token is ordinary text.
  const tokenizer = new Tokenizer({ ...file, added_tokens: [] }, {});
  const { '[CLS]': start, '[SEP]': end } = file.model.vocab as Record<string, number>;
  // A sentence is too little work to share among threads.
  const { session, Tensor } = await loadGraph(folder, [], 1);
  return async (text) => {
    const { ids } = tokenizer.encode(text.slice(0, MOST_CHARACTERS), { add_special_tokens: false });
    const framed = BigInt64Array.from([start!, ...ids.slice(0, MOST_TOKENS), end!], BigInt);
    const row = (values: BigInt64Array): InstanceType<typeof Tensor> =>
      new Tensor(values, [1, framed.length]);
    const outputs = await session.run({
      input_ids: row(framed),
      attention_mask: row(framed.map(() => 1n)),
      token_type_ids: row(framed.map(() => 0n)),
    });
    return meanDirection(outputs.last_hidden_state!.data as Float32Array, framed.length);
  };
}

function meanDirection(states: Float32Array, tokens: number): Int8Array {
  const sum = new Float32Array(states.length / tokens);
  for (let at = 0; at < states.length; at++) sum[at % sum.length]! += states[at]!;
  const peak = Math.max(...sum.map(Math.abs));
  return Int8Array.from(sum, (value) => Math.round((127 * value) / peak));
}
