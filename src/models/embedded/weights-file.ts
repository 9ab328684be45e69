import { rename } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { builtEntry, ModelProcess } from '../child/model-process.js';
import type { StoreHost } from '../store/host.js';
import { obtainModel, type Prepare } from '../store/store.js';
import { PUBLISHED_FORMAT } from './catalog.js';
import { storedGguf } from './model-files.js';
import type { ModelSource } from './model-source.js';
import type { EmbeddedMethods } from './process.js';

export const startEmbeddedProcess = (): ModelProcess<EmbeddedMethods> =>
  new ModelProcess({ entry: builtEntry('embedded-process'), title: 'The language model' });

/** `host`, but a download is not even proposed where llama.cpp will not start. */
export function provingRuntime(host: StoreHost, signal: AbortSignal): StoreHost {
  return {
    ...host,
    async confirmDownload(download) {
      const child = startEmbeddedProcess();
      await child.call('start', undefined, { signal }).finally(() => child.dispose());
      return (await host.confirmDownload?.(download)) ?? true;
    },
  };
}

/** The path of a model's GGUF file, downloaded and converted first where needed. */
export async function obtainWeights(
  source: ModelSource,
  host: StoreHost,
  signal: AbortSignal,
): Promise<string> {
  if (source.kind === 'gguf-file') return source.path;
  const { name, format, files } = source.stored;

  const keep: Prepare = async (rawFolder, outFolder) => {
    for (const { path } of files) await rename(join(rawFolder, path), join(outFolder, basename(path)));
  };
  // A process of its own gives the conversion's memory back before the model is loaded.
  const convert: Prepare = async (rawFolder, outFolder, onProgress, jobSignal) => {
    const folder = source.kind === 'folder' ? source.path : rawFolder;
    const child = startEmbeddedProcess();
    await child
      .call(
        'convert',
        { name, folder, target: join(outFolder, 'model.gguf') },
        { signal: jobSignal, onProgress },
      )
      .finally(() => child.dispose());
  };

  const folder = await obtainModel(source.stored, format === PUBLISHED_FORMAT ? keep : convert, host, signal);
  return storedGguf(folder);
}
