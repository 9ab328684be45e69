const TURN_MILLISECONDS = 5;

/** Loops that pause together go on one at a time, or their turns would add up to one long one. */
let lastInLine: Promise<unknown> = Promise.resolve();

/** For long loops in the editor's process: awaiting the result now and then lets other work, and Cancel, through. */
export function createPause(signal?: AbortSignal): () => Promise<void> {
  let turnStart = performance.now();
  return async () => {
    if (performance.now() - turnStart > TURN_MILLISECONDS) {
      await (lastInLine = lastInLine.then(() => new Promise((resolve) => setTimeout(resolve))));
      turnStart = performance.now();
    }
    signal?.throwIfAborted();
  };
}
