import { setImmediate } from 'node:timers/promises';
import type { ServedCall } from '../child/protocol.js';
import { serve } from '../child/serve.js';
import { loadEncoder, type Encoder } from './encoder.js';

let loading: Promise<Encoder> | undefined;

const methods = {
  async embed(
    input: { folder: string; texts: readonly string[] },
    { signal }: ServedCall,
  ): Promise<Int8Array[]> {
    const encode = await (loading ??= loadEncoder(input.folder));
    const vectors: Int8Array[] = [];
    for (const text of input.texts) {
      // Lets new calls and cancellations arrive.
      await setImmediate();
      signal.throwIfAborted();
      vectors.push(await encode(text));
    }
    return vectors;
  },
};

export type EmbedderMethods = typeof methods;
serve(methods);
