import type { Models } from '../core/ports.js';
import { addStatement } from './extend.js';
import { carryPins } from './report/argue.js';
import type { Report } from './report/report.js';

/**
 * Brings the user's pins and own statements from an earlier report into a new one of the same claim, and names the
 * pins that have no place in it. `models` is called only if there is a statement to add.
 */
export async function argueAgain(
  earlier: Report,
  fresh: Report,
  models: () => Promise<Models>,
  signal: AbortSignal,
): Promise<Report> {
  let extended = fresh;
  for (const { kind, text } of carryPins(earlier, fresh).left) {
    if (kind === 'user') extended = await addStatement(extended, text, await models(), signal);
  }
  const { report, left } = carryPins(earlier, extended);
  const notices = left.map(
    ({ text }) => `Your pin on “${text}” was dropped, because this check did not come to that statement.`,
  );
  return { ...report, notices: [...report.notices, ...notices] };
}
