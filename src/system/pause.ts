import { setTimeout as sleep } from 'node:timers/promises';

/** Rejects with the signal's own reason. */
export const pause = (milliseconds: number, signal: AbortSignal): Promise<void> =>
  sleep(milliseconds, undefined, { signal }).catch(() => signal.throwIfAborted());
