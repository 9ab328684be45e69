import type { LanguageModel } from '../../core/ports.js';
import { SharedJobs } from '../../system/shared-jobs.js';
import type { LocalModel } from '../child/local-model.js';
import { prefixFolder } from '../store/folder.js';
import type { StoreHost } from '../store/host.js';
import { EARLIER_MODEL } from './catalog.js';
import { defaultModel, mentionSuccessor } from './default-model.js';
import type { ModelFile } from './loaded-model.js';
import { findModel, pinnedModel, type ModelSource } from './model-source.js';
import { obtainWeights, provingRuntime, startEmbeddedProcess } from './weights-file.js';

export interface EmbeddedModel extends LanguageModel, LocalModel {
  readonly deterministic: true;
  /** Changes whenever the answers may. It loads nothing, and needs the network only for a new hub name. */
  identity(signal: AbortSignal): Promise<string>;
  /** The GGUF file, downloaded and converted first where needed, even on a machine that cannot run it. */
  weightsPath(signal: AbortSignal): Promise<string>;
}

/** Change this when the same weights would answer differently, so that cached answers are not reused. */
const DECODING_VERSION = 1;

/** `model` is a GGUF path, a folder or `owner/repo[:quant]`. Nothing is fetched or loaded until the first request. */
export function createEmbeddedModel(model: string | undefined, host: StoreHost): EmbeddedModel {
  const name = model ?? defaultModel().name;
  const searches = new SharedJobs<ModelSource>();
  const files = new SharedJobs<ModelFile>();
  const disposed = new AbortController();
  let child = startEmbeddedProcess();
  let served: ModelFile | undefined;

  // Looking again for each wave costs a few `stat` calls, and notices weights that were replaced or damaged.
  const find = async (signal: AbortSignal): Promise<ModelSource> =>
    pinnedModel(name) ?? searches.join(name, (jobSignal) => findModel(name, jobSignal), signal);

  async function obtain(signal: AbortSignal): Promise<ModelFile> {
    const source = await find(signal);
    const path = await obtainWeights(source, provingRuntime(host, signal), signal);
    signal.throwIfAborted();
    const isNew = source.identity !== served?.identity;
    served = { name, path, identity: source.identity, prefixFolder: prefixFolder() };
    if (isNew) {
      child.dispose();
      child = startEmbeddedProcess();
      if (model === undefined && name === EARLIER_MODEL.name) await mentionSuccessor(host);
    }
    return served;
  }

  const ready = (signal: AbortSignal): Promise<ModelFile> =>
    files.join(name, obtain, AbortSignal.any([signal, disposed.signal]));

  return {
    name,
    remote: false,
    deterministic: true,
    identity: async (signal) => `${(await find(signal)).identity}/${DECODING_VERSION}`,
    weightsPath: async (signal) =>
      obtainWeights(await find(signal), host, AbortSignal.any([signal, disposed.signal])),
    write: (request, signal) =>
      ready(signal).then((file) => child.call('write', { file, request }, { signal })),
    judge: (prompt, signal) =>
      ready(signal).then((file) => child.call('judge', { file, prompt }, { signal })),
    likelihood: (prompt, text, signal) =>
      ready(signal).then((file) => child.call('likelihood', { file, prompt, text }, { signal })),
    wake: () => served && child.wake('load', served),
    dispose() {
      disposed.abort();
      child.dispose();
    },
  };
}
