import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { InferenceSession, Tensor } from 'onnxruntime-node';
import { requestedThreads } from '../child/threads.js';
import { GRAPH_FILE } from './files.js';

export interface LoadedGraph {
  readonly session: InferenceSession;
  readonly Tensor: typeof Tensor;
}

/**
 * Loads a prepared graph natively, or as WebAssembly on a platform that has no binary, such as an Intel Mac.
 * `weightFiles` are those that the graph refers to.
 */
export async function loadGraph(
  folder: string,
  weightFiles: readonly string[],
  threads = requestedThreads() ?? defaultThreads(),
): Promise<LoadedGraph> {
  const graph = join(folder, GRAPH_FILE);
  // A memory plan would be kept for every shape of batch. The arena stays: it is far below Electron's 2 GiB limit.
  const options = { enableMemPattern: false, extra: { session: { force_spinning_stop: '1' } } };

  const native = await import('onnxruntime-node').catch(allowMissingBinary);
  if (native) {
    const session = await native.InferenceSession.create(graph, { ...options, intraOpNumThreads: threads });
    return { session, Tensor: native.Tensor };
  }
  const web = await import('onnxruntime-web');
  web.env.wasm.numThreads = threads;
  const externalData = weightFiles.map((path) => ({ path, data: join(folder, path) }));
  return {
    session: await web.InferenceSession.create(graph, { ...options, externalData }),
    Tensor: web.Tensor,
  };
}

/** A binary that is there but will not load is a fault to report, not a reason to run several times slower. */
function allowMissingBinary(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'MODULE_NOT_FOUND' || !error.message.includes('onnxruntime_binding.node')) throw error;
  return undefined;
}

/** The runtime's own default counts cores that this process may not use. Large machines keep half for the editor. */
function defaultThreads(): number {
  const cores = availableParallelism();
  return Math.min(cores, Math.max(4, Math.floor(cores / 2)), 8);
}
