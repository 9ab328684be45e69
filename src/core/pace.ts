const TURN_MILLISECONDS = 5;

/** For long loops in the editor's process: awaiting the result now and then lets other work, and Cancel, through. */
export function createPause(signal?: AbortSignal): () => Promise<void> {
  let turnStart = performance.now();
  return async () => {
    if (performance.now() - turnStart > TURN_MILLISECONDS) {
      await new Promise((resolve) => setTimeout(resolve));
      turnStart = performance.now();
    }
    signal?.throwIfAborted();
  };
}
