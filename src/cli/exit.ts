import { plainText } from '../presentation/plain-text.js';
import { describeFailure } from '../core/errors.js';

/** The greater status wins. */
export const EXIT = { clean: 0, found: 1, failed: 2 } as const;

/** Runs a subcommand: Ctrl+C aborts it, its result is the exit status, and what it throws becomes one message. */
export async function runCommand(command: (signal: AbortSignal) => Promise<number>): Promise<void> {
  const interrupt = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interrupt.abort());
  // Stands if the process ends before the command does.
  process.exitCode = EXIT.failed;
  try {
    process.exitCode = await command(interrupt.signal);
  } catch (error) {
    const message = interrupt.signal.aborted ? 'Interrupted.' : describeFailure(error).message;
    console.error(`maieutic: ${message.split('\n').map(plainText).join('\n')}`);
  }
}
