import type { Verifier } from '../../core/ports.js';
import type { LocalModel } from '../child/local-model.js';
import { builtEntry, ModelProcess } from '../child/model-process.js';
import type { StoreHost } from '../store/host.js';
import { obtainModel, type Prepare } from '../store/store.js';
import { VERIFIER_MODEL } from './catalog.js';
import type { VerifierMethods } from './process.js';

export interface LocalVerifier extends Verifier, LocalModel {
  /** Changes whenever the scores may. It loads nothing. */
  identity(signal: AbortSignal): Promise<string>;
}

/** Nothing is fetched or loaded until there is a pair to score. */
export function createVerifier(host: StoreHost): LocalVerifier {
  const { name, revision, format } = VERIFIER_MODEL;
  const child = startVerifierProcess();
  const disposed = new AbortController();
  let usedFolder: string | undefined;
  return {
    name,
    identity: async () => `${name}@${revision}/${format}`,
    async relate(pairs, signal) {
      if (pairs.length === 0) return [];
      // Asking the store each time costs a few `stat` calls, and notices a model that was removed or damaged.
      const folder = await obtainModel(
        VERIFIER_MODEL,
        prepare,
        host,
        AbortSignal.any([signal, disposed.signal]),
      );
      usedFolder = folder;
      return child.call('relate', { folder, pairs }, { signal });
    },
    wake: () => void (usedFolder && child.wake('relate', { folder: usedFolder, pairs: [] })),
    dispose() {
      disposed.abort();
      child.dispose();
    },
  };
}

/** Uses a process of its own, whose end gives the memory back and, on a cancellation, stops the writing. */
const prepare: Prepare = async (rawFolder, outFolder, onProgress, signal) => {
  const child = startVerifierProcess();
  try {
    await child.call('prepare', { rawFolder, outFolder }, { signal, onProgress });
  } finally {
    child.dispose();
  }
};

function startVerifierProcess(): ModelProcess<VerifierMethods> {
  return new ModelProcess({ entry: builtEntry('verifier-process'), title: 'The verifier' });
}
