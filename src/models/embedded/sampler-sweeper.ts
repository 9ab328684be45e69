import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** About 100 MB of samplers for the default model. */
const STEPS_BETWEEN_SWEEPS = 64;

let steps = 0;
let collectGarbage: (() => void) | undefined;

/**
 * Call after each evaluation. node-llama-cpp makes a sampler for it with 12 bytes for every token of the vocabulary,
 * and frees that only in a full garbage collection. V8 does not know of those bytes, so it would let a gigabyte pile up.
 */
export function sweepSamplers(): void {
  if (++steps % STEPS_BETWEEN_SWEEPS !== 0) return;
  if (!collectGarbage) {
    setFlagsFromString('--expose-gc');
    collectGarbage = runInNewContext('gc') as () => void;
  }
  collectGarbage();
}
