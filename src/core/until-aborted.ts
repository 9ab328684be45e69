/** Stops waiting when `signal` aborts. The work itself goes on, for whoever else waits for it. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  // Many waits share one signal, and Node warns from the eleventh listener on it.
  const own = AbortSignal.any([signal]);
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal.reason);
    own.addEventListener('abort', stop);
    work.then(resolve, reject).finally(() => own.removeEventListener('abort', stop));
    if (signal.aborted) stop();
  });
}
