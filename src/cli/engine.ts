import type { StoreProgress } from '../models/store/host.js';
import type { Engine } from '../workspace/engine/engine.js';
import type { EngineSettings } from '../workspace/engine/settings.js';
import type { ConnectionOptions } from './options.js';
import { downloadProgress, showStatus } from './progress.js';

export function settingsFrom({
  model,
  baseUrl,
  timeout,
  concurrency,
  cache,
}: ConnectionOptions): EngineSettings {
  return {
    model,
    baseUrl,
    apiKey: process.env.MAIEUTIC_API_KEY || undefined,
    timeoutSeconds: timeout,
    concurrency,
    cache,
  };
}

/** The caller disposes of it. Downloads show their progress on standard error. */
export async function openEngine(
  options: ConnectionOptions,
  onDownload?: (progress: StoreProgress) => void,
  onNoAnswer?: () => void,
): Promise<Engine> {
  const { createEngine } = await import('../workspace/engine/engine.js');
  const show = downloadProgress();
  return createEngine(settingsFrom(options), {
    onProgress: (progress) => (show(progress), onDownload?.(progress)),
    onNoAnswer,
    onSuccessor: ({ model, message }) => {
      showStatus('');
      console.error(`${message} To switch, run: maieutic models download ${model}`);
    },
  });
}
