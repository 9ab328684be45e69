import { untilAborted } from '../core/until-aborted.js';

interface Job<T> {
  readonly result: Promise<T>;
  readonly controller: AbortController;
  waiters: number;
}

/** Callers with one key share one running job. Each can leave at once; the job stops when the last has left. */
export class SharedJobs<T> {
  private readonly running = new Map<string, Job<T>>();

  async join(key: string, start: (signal: AbortSignal) => Promise<T>, signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    const job = this.running.get(key) ?? this.begin(key, start);
    job.waiters++;
    try {
      return await untilAborted(job.result, signal);
    } finally {
      if (--job.waiters === 0) {
        this.running.delete(key);
        if (signal.aborted) job.controller.abort(signal.reason);
      }
    }
  }

  private begin(key: string, start: (signal: AbortSignal) => Promise<T>): Job<T> {
    const controller = new AbortController();
    const job = { result: start(controller.signal), controller, waiters: 0 };
    this.running.set(key, job);
    return job;
  }
}
