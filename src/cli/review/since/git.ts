import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** A hook's environment would send every command to the hook's own repository and index. */
const OF_A_HOOK = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|DIFF_OPTS)$/;

/** Gives standard output. It rejects as `execFile` does. */
export async function git(
  cwd: string,
  args: readonly string[],
  signal: AbortSignal,
  variables: Readonly<Record<string, string>> = {},
): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !OF_A_HOOK.test(name));
  const env = { ...Object.fromEntries(inherited), ...variables };
  return (await promisify(execFile)('git', args, { cwd, env, signal, maxBuffer: 2 ** 28 })).stdout;
}
