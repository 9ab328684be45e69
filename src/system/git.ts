import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

/** A hook sets these for its own repository, which need not be the one that is asked about. */
const OF_ANOTHER_REPOSITORY = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|\w+_PATHSPECS)$/;

/**
 * Runs a Git command that leaves the repository as it is, and gives its output. It rejects as `execFile` does.
 * The repository may be a stranger's, so its settings can start no file monitor, and can fetch nothing unless `env` says so.
 */
export async function runGit(
  folder: string,
  args: readonly string[],
  { input = '', signal, env }: { input?: string; signal?: AbortSignal; env?: NodeJS.ProcessEnv } = {},
): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !OF_ANOTHER_REPOSITORY.test(name));
  // Empty, since Git before 2.36 would take "false" for the name of a program.
  const running = promisify(execFile)('git', ['-C', folder, '-c', 'core.fsmonitor=', ...args], {
    // Windows looks for a program in the working folder first.
    cwd: dirname(process.execPath),
    env: { ...Object.fromEntries(inherited), GIT_ALLOW_PROTOCOL: '', GIT_OPTIONAL_LOCKS: '0', ...env },
    maxBuffer: 2 ** 28,
    windowsHide: true,
    signal,
  });
  // Git may end without reading its input, and then its exit status tells why.
  running.child.stdin?.on('error', () => undefined).end(input);
  return (await running).stdout;
}
