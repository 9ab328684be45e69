import { setMaxListeners } from 'node:events';
import { pause } from '../../system/pause.js';
import { ServiceFault } from './service-fault.js';

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
/** Pauses in a row, with no success between them, before giving up. */
const MAX_PAUSES = 5;
const MAX_ATTEMPTS = { busy: 12, passing: 3 };

/**
 * Runs requests to one service, a limited number at once. When the service says that it is busy, every
 * request waits and the limit is halved; successes raise it again. A passing fault is retried by itself.
 */
export class Limiter {
  private limit: number;
  private running = 0;
  private readonly queue = new Set<() => void>();
  private pauses = 0;
  /** Counts every pause, so that a whole wave that is turned away makes only one. */
  private epoch = 0;
  private resumeAt = 0;
  /** Until `resumeAt`, requests fail with this instead of waiting. */
  private refusal?: ServiceFault;

  constructor(
    private readonly concurrency: number,
    private readonly firstWaitMs = FIRST_WAIT_MS,
  ) {
    this.limit = concurrency;
  }

  async run<T>(request: () => Promise<T>, signal: AbortSignal): Promise<T> {
    // A whole wave shares one signal.
    setMaxListeners(0, signal);
    for (let attempt = 1; ; attempt++) {
      await this.enter(signal);
      const epoch = this.epoch;
      try {
        const result = await request();
        this.pauses = 0;
        this.limit = Math.min(this.concurrency, this.limit + 1 / Math.sqrt(this.limit));
        return result;
      } catch (error) {
        if (!(error instanceof ServiceFault) || !error.retry) throw error;
        if (error.retry === 'busy') this.backOff(error, epoch);
        if (attempt >= MAX_ATTEMPTS[error.retry]) throw error;
        if (error.retry === 'passing') await pause(this.firstWaitMs * attempt, signal);
      } finally {
        this.leave();
      }
    }
  }

  private backOff(fault: ServiceFault, epoch: number): void {
    if (epoch === this.epoch) {
      this.epoch++;
      this.pauses++;
      this.limit = Math.max(1, Math.min(this.limit, this.running) / 2);
    }
    const wait = fault.retryAfterMs ?? this.firstWaitMs * 2 ** Math.max(0, this.pauses - 1);
    this.resumeAt = Math.max(this.resumeAt, Date.now() + wait);
    if (this.pauses <= MAX_PAUSES && wait <= LONGEST_WAIT_MS) return;
    this.refusal = fault;
    this.resumeAt = Math.min(this.resumeAt, Date.now() + LONGEST_WAIT_MS);
    throw fault;
  }

  private async enter(signal: AbortSignal): Promise<void> {
    for (;;) {
      await this.waitForResumption(signal);
      await this.takeSlot(signal);
      if (Date.now() >= this.resumeAt) return;
      this.leave();
    }
  }

  private async waitForResumption(signal: AbortSignal): Promise<void> {
    while (Date.now() < this.resumeAt) {
      if (this.refusal) throw this.refusal;
      await pause(this.resumeAt - Date.now(), signal);
    }
    if (this.refusal) this.pauses = 0;
    this.refusal = undefined;
  }

  private takeSlot(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const admit = (): void => {
        signal.removeEventListener('abort', withdraw);
        resolve();
      };
      const withdraw = (): void => {
        this.queue.delete(admit);
        reject(signal.reason);
      };
      signal.addEventListener('abort', withdraw, { once: true });
      this.queue.add(admit);
      this.admitWaiting();
    });
  }

  private leave(): void {
    this.running--;
    this.admitWaiting();
  }

  private admitWaiting(): void {
    for (const admit of this.queue) {
      if (this.running + 1 > this.limit) return;
      this.queue.delete(admit);
      this.running++;
      admit();
    }
  }
}
