import { untilAborted } from '../../core/until-aborted.js';

export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * The timeout of requests to one service. A local server answers one request after another, so a request's
 * clock starts again when another is answered, as often as there can have been requests ahead of it.
 */
export class Deadlines {
  private readonly running = new Set<() => void>();

  constructor(
    private readonly seconds: number,
    private readonly concurrency: number,
    private readonly timedOut: () => Error,
  ) {}

  /** Ends when `signal` or the clock says so, even if `request` is slow to stop. */
  async within<T>(request: (signal: AbortSignal) => Promise<T>, signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    const controller = new AbortController();
    const cancel = (): void => controller.abort(signal.reason);
    const timer = setTimeout(
      () => controller.abort(this.timedOut()),
      Math.min(this.seconds * 1000, LONGEST_TIMER_MS),
    );
    let ahead = this.concurrency - 1;
    const restart = (): void => void (ahead-- > 0 && timer.refresh());
    this.running.add(restart);
    signal.addEventListener('abort', cancel);
    try {
      const result = await untilAborted(request(controller.signal), controller.signal);
      this.running.forEach((restartOther) => restartOther());
      return result;
    } finally {
      clearTimeout(timer);
      this.running.delete(restart);
      signal.removeEventListener('abort', cancel);
    }
  }
}
