import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import type { Identified } from '../cache/identified.js';
import type { LocalModel } from '../child/local-model.js';
import { builtEntry, ModelProcess } from '../child/model-process.js';
import { GRAPH_FILE, TOKENIZER_FILE } from '../onnx/files.js';
import type { StoreHost } from '../store/host.js';
import { obtainModel, type Prepare } from '../store/store.js';
import { EMBEDDER_MODEL, PUBLISHED_GRAPH } from './catalog.js';
import type { EmbedderMethods } from './process.js';

/** Gives directions in 8 bits, which is how they are cached. `cachedEmbedder` makes the port of it. */
export interface RawEmbedder {
  embed(texts: readonly string[], signal: AbortSignal): Promise<Int8Array[]>;
}

/** Nothing is fetched or loaded until there is a text to embed. */
export function createEmbedder(host: StoreHost): Identified<RawEmbedder> & LocalModel {
  const { name, revision, format } = EMBEDDER_MODEL;
  const child = new ModelProcess<EmbedderMethods>({
    entry: builtEntry('embedder-process'),
    title: 'The ranking model',
  });
  const disposed = new AbortController();
  let usedFolder: string | undefined;
  return {
    identity: async () => `${name}@${revision}/${format}`,
    async embed(texts, signal) {
      const wanted = AbortSignal.any([signal, disposed.signal]);
      const folder = await obtainModel(EMBEDDER_MODEL, prepare, host, wanted);
      usedFolder = folder;
      return child.call('embed', { folder, texts }, { signal });
    },
    wake: () => void (usedFolder && child.wake('embed', { folder: usedFolder, texts: [] })),
    dispose() {
      disposed.abort();
      child.dispose();
    },
  };
}

const prepare: Prepare = async (rawFolder, outFolder) => {
  await rename(join(rawFolder, PUBLISHED_GRAPH), join(outFolder, GRAPH_FILE));
  await rename(join(rawFolder, TOKENIZER_FILE), join(outFolder, TOKENIZER_FILE));
};
