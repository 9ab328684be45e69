import { describeFailure, type Failure } from '../../core/errors.js';
import type { Report } from '../../reasoning/report/report.js';
import type { GivenClaim } from '../../workspace/pipeline.js';
import type { Row } from './rows.js';

export type Outcome = { readonly id: unknown } & (
  (Report & { readonly error?: undefined }) | { readonly version: 1; readonly error: Failure }
);

/** Enough claims at once to fill the embedded model's batches and a server's slots. */
const ROWS_AT_ONCE = 8;

/** Checks rows side by side, and yields their outcomes in the order of the rows. */
export async function* checkRows(
  rows: readonly Row[],
  check: (subject: GivenClaim) => Promise<Report>,
  signal: AbortSignal,
): AsyncGenerator<Outcome> {
  const settle = async (row: Row): Promise<Outcome> => {
    const head = { version: 1, id: row.id } as const;
    try {
      if (row.error) throw row.error;
      return { ...head, ...(await check(row.subject)) };
    } catch (error) {
      return { ...head, error: describeFailure(error) };
    }
  };
  const running = rows.slice(0, ROWS_AT_ONCE).map(settle);
  for (let next = ROWS_AT_ONCE; running.length > 0; next++) {
    const outcome = await running.shift()!;
    signal.throwIfAborted();
    if (next < rows.length) running.push(settle(rows[next]!));
    yield outcome;
  }
}
