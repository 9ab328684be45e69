import { MaieuticError } from '../../core/errors.js';

const MOST_THREADS = 256;

/** The number of inference threads that MAIEUTIC_THREADS asks for, if it is set. */
export function requestedThreads(): number | undefined {
  const text = process.env.MAIEUTIC_THREADS;
  if (!text) return undefined;
  const threads = Number(text);
  if (Number.isInteger(threads) && threads >= 1 && threads <= MOST_THREADS) return threads;
  throw new MaieuticError(
    'bad-setting',
    `MAIEUTIC_THREADS is "${text}". Set it to a whole number from 1 to ${MOST_THREADS}, or unset it.`,
  );
}
