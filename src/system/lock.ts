import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, rmdir, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { MaieuticError } from '../core/errors.js';

/** The lock of a killed process is taken over after this long. */
const STALE_MILLISECONDS = 15_000;
const HEARTBEAT_MILLISECONDS = 2000;
const POLL_MILLISECONDS = 200;

/**
 * Runs `work` while no other process holds `path`. Its signal also fires if the lock is lost.
 * The lock libraries install signal handlers, which would end the editor's host or a cancelled command abruptly.
 */
export async function withLock<T>(
  path: string,
  work: (signal: AbortSignal) => Promise<T>,
  onWait: () => void,
  signal: AbortSignal,
): Promise<T> {
  const folder = `${path}.lock`;
  const ticket = join(folder, randomUUID());
  signal.throwIfAborted();
  const lost = new AbortController();
  let heartbeat: NodeJS.Timeout | undefined;
  try {
    while (!(await tryToHold(folder, ticket))) {
      onWait();
      // Two who stepped back from each other must not return together.
      await delay(POLL_MILLISECONDS * (0.5 + Math.random()), undefined, { signal });
    }
    heartbeat = setInterval(() => {
      utimes(ticket, new Date(), new Date()).catch(() => lost.abort(lostLock(path)));
    }, HEARTBEAT_MILLISECONDS);
    return await work(AbortSignal.any([signal, lost.signal]));
  } catch (error) {
    throw lost.signal.aborted ? lost.signal.reason : error;
  } finally {
    clearInterval(heartbeat);
    await rm(ticket, { force: true });
    // This fails while the next holder's ticket is inside.
    await rmdir(folder).catch(() => undefined);
  }
}

/** Each contender lays down a ticket and then looks. Of any two, the later one sees the other and steps back. */
async function tryToHold(folder: string, ticket: string): Promise<boolean> {
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(ticket, '');
  } catch (error) {
    // The last holder has just removed the folder.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw error;
  }
  const others = (await readdir(folder))
    .map((name) => join(folder, name))
    .filter((other) => other !== ticket);
  for (const other of others) {
    const found = await stat(other).catch(() => undefined);
    const stale = !found || Math.abs(Date.now() - found.mtimeMs) > STALE_MILLISECONDS;
    await rm(stale ? other : ticket, { force: true });
    if (!stale) return false;
  }
  return true;
}

const lostLock = (path: string): MaieuticError =>
  new MaieuticError(
    'interrupted',
    `Work on ${path} stood still for too long, as when the machine sleeps. Try again: it carries on where it was.`,
  );
