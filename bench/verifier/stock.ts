import { InferenceSession, Tensor } from 'onnxruntime-node';
import { requestedThreads } from '../../src/models/child/threads.js';
import { loadScorer, type Scorer } from '../../src/models/verifier/scorer.js';

/** A stock export, with the tokenizer and the labels of our build in `folder`. */
export function loadStock(file: string, folder: string): Promise<Scorer> {
  return loadScorer(folder, async () => {
    const session = await InferenceSession.create(file, { intraOpNumThreads: requestedThreads() ?? 0 });
    return async (sequences) => {
      const ids = BigInt64Array.from(sequences.flat(), BigInt);
      const shape = [sequences.length, sequences[0].length];
      const { logits } = await session.run({
        input_ids: new Tensor(ids, shape),
        attention_mask: new Tensor(ids.slice().fill(1n), shape),
      });
      return { logits: logits.data as Float32Array };
    };
  });
}
