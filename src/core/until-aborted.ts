/** Many waits share one signal. They share a listener too: Node warns from the eleventh, and a signal each is slow. */
const waiting = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

function stopAll(this: AbortSignal): void {
  for (const reject of waiting.get(this)!) reject(this.reason);
}

/** Stops waiting when `signal` aborts. The work itself goes on, for whoever else waits for it. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  const waits = waiting.get(signal) ?? new Set();
  waiting.set(signal, waits);
  return new Promise((resolve, reject) => {
    if (waits.size === 0) signal.addEventListener('abort', stopAll);
    waits.add(reject);
    work.then(resolve, reject).finally(() => {
      waits.delete(reject);
      if (waits.size === 0) signal.removeEventListener('abort', stopAll);
    });
    if (signal.aborted) reject(signal.reason);
  });
}
