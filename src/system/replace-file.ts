import { randomUUID } from 'node:crypto';
import { access, constants, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { MaieuticError } from '../core/errors.js';
import { withLock } from './lock.js';

/** For what the user would miss. After any failure, a power cut included, the file is the old one or the new one. */
export async function saveFile(path: string, text: string): Promise<void> {
  try {
    const old = await stat(path).catch(() => undefined);
    // A rename would go past a read-only file.
    if (old) await access(path, constants.W_OK);
    await replaceFile(path, (draft) => writeFile(draft, text, { flush: true, mode: old?.mode }));
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

/** Long enough for the lock of a killed window to go stale. */
const LOCK_PATIENCE_MILLISECONDS = 30_000;

/** Saves the text that `revise` makes of the file. Windows take turns, so that none undoes another's change. */
export async function reviseFile(path: string, revise: () => Promise<string>): Promise<void> {
  const save = async (): Promise<void> => saveFile(path, await revise());
  try {
    await withLock(path, save, () => undefined, AbortSignal.timeout(LOCK_PATIENCE_MILLISECONDS));
  } catch (error) {
    throw error instanceof MaieuticError ? error : unwritable(path, error);
  }
}

function unwritable(path: string, cause: unknown): MaieuticError {
  return new MaieuticError(
    'unwritable-file',
    `Cannot write ${path} (${(cause as Error).message}). Check that its disk has room and that you may write there, and try again.`,
    { cause },
  );
}

/**
 * Has `write` make a draft, which then takes the place of `path`, or of the file that `path` links to.
 * The libraries for this install signal handlers, which would end the editor's host or a cancelled command abruptly.
 */
export async function replaceFile(path: string, write: (draft: string) => Promise<unknown>): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const draft = `${target}.${randomUUID()}`;
  await mkdir(dirname(target), { recursive: true });
  try {
    await write(draft);
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}
