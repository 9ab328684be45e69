import { join } from 'node:path';
import { MaieuticError } from '../../../core/errors.js';
import { runGit } from '../../../system/git.js';
import { portablePath } from '../../../system/paths.js';

type Run = (args: readonly string[], variables?: Record<string, string>) => Promise<string>;

/** A repository as it was where the current branch left a ref. Paths are absolute. */
export class Base {
  private constructor(
    readonly repository: string,
    private readonly commit: string,
    private readonly run: Run,
    private readonly tracked: ReadonlySet<string>,
    /** The former path of each file that differs now, or null if it is new. */
    private readonly changed: ReadonlyMap<string, string | null>,
  ) {}

  static async open(repository: string, ref: string, signal: AbortSignal): Promise<Base> {
    // A partial clone has to fetch the former files.
    const { GIT_ALLOW_PROTOCOL } = process.env;
    const run: Run = (args, variables) =>
      runGit(repository, args, { signal, env: { GIT_ALLOW_PROTOCOL, ...variables } }).catch(
        (error: unknown) => refuse(ref, error),
      );
    const commit = (await run(['merge-base', '--end-of-options', ref, 'HEAD'])).trim();
    const tracked = (await run(['ls-files', '-z'])).split('\0').map((name) => join(repository, name));
    const diff = await run(['diff', '--name-status', '-z', '--find-renames', commit, '--']);
    const fields = diff.split('\0').values();
    const nextPath = (): string => join(repository, fields.next().value ?? '');
    const changed = new Map<string, string | null>();
    for (const status of fields) {
      if (status === '') break;
      const former = nextPath();
      changed.set(status.startsWith('R') ? nextPath() : former, status === 'A' ? null : former);
    }
    return new Base(repository, commit, run, new Set(tracked), changed);
  }

  differs(path: string): boolean {
    return this.changed.has(path);
  }

  /** Null for a file that is new, or that Git does not track. */
  formerPath(path: string): string | null {
    if (!this.tracked.has(path) || this.changed.get(path) === null) return null;
    return this.changed.get(path) ?? path;
  }

  async textOf(formerPath: string): Promise<string> {
    const name = `${this.commit}:${portablePath(this.repository, formerPath)}`;
    return (await this.run(['cat-file', '--filters', name])).replace(/^\uFEFF/, '');
  }

  /** Writes every file into an empty folder, as a repository of its own. This one's index and files stay as they are. */
  async copyTo(folder: string): Promise<void> {
    const format = this.commit.length === 64 ? ['--object-format=sha256'] : [];
    await this.run(['init', '--quiet', '--template=', ...format, folder]);
    const variables = { GIT_INDEX_FILE: join(folder, '.git', 'index'), GIT_LFS_SKIP_SMUDGE: '1' };
    const whole = ['sparseCheckout', 'splitIndex'].flatMap((key) => ['-c', `core.${key}=false`]);
    await this.run([...whole, 'read-tree', '--no-recurse-submodules', this.commit], variables);
    await this.run([...whole, 'checkout-index', '--all', `--prefix=${folder}/`], variables);
  }
}

function refuse(ref: string, error: unknown): never {
  const { stderr, code } = error as { stderr?: string; code?: unknown };
  const cause =
    code === 'ENOENT' ? 'git is not installed' : stderr?.trim() || 'it has no commit in common with HEAD';
  throw new MaieuticError(
    'git',
    `Cannot find what changed since "${ref}" (${cause}). Check the name; in CI, fetch the whole history (fetch-depth: 0).`,
  );
}
