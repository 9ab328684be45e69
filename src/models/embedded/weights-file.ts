import { link, rename } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { builtEntry, ModelProcess } from '../child/model-process.js';
import type { StoreHost } from '../store/host.js';
import { obtainModel, type Prepare } from '../store/store.js';
import type { Convert } from '../store/stream.js';
import { FOUR_BIT_FORMAT, PUBLISHED_FORMAT } from './catalog.js';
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
  const { name, format, files, streamed } = source.stored;
  const quantization = format === FOUR_BIT_FORMAT ? 'q4_0' : 'q8_0';

  // With a link, the download outlives a cancellation in the last moments. Not every file system has them.
  const keep: Prepare = async (rawFolder, outFolder) => {
    for (const { path } of streamed ? [streamed.result] : files) {
      const [from, to] = [join(rawFolder, path), join(outFolder, basename(path))];
      await link(from, to).catch(() => rename(from, to));
    }
  };
  // A process of its own gives the conversion's memory back before the model is loaded.
  const child = startEmbeddedProcess();
  const convertFolder: Prepare = (rawFolder, outFolder, onProgress, jobSignal) => {
    const folder = source.kind === 'folder' ? source.path : rawFolder;
    const conversion = { name, folder, target: join(outFolder, 'model.gguf'), quantization } as const;
    return child
      .call('convertFolder', conversion, { signal: jobSignal, onProgress })
      .finally(() => child.dispose());
  };
  const convert: Convert = ({ folder, ...piece }, jobSignal) => {
    const conversion = { name, folder, target: join(folder, streamed!.result.path), quantization } as const;
    return child.call('convertPiece', { conversion, piece }, { signal: jobSignal });
  };

  const prepare = streamed || format === PUBLISHED_FORMAT ? keep : convertFolder;
  const preparation = { prepare, convert, dispose: () => child.dispose() };
  return storedGguf(await obtainModel(source.stored, preparation, host, signal));
}
