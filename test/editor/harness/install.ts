import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { lock } from 'proper-lockfile';
import { codeServerEnvironment, isolation } from './server.js';

const HOME = resolve('.tools/editor');
const EXTENSIONS = join(HOME, 'extensions');
const STAMP = join(HOME, 'stamp');

/**
 * The folder into which code-server unpacked the .vsix. It is packaged again only when its contents would differ.
 * With MAIEUTIC_TEST_UNPACKED=1 it is the checkout itself, which is quicker while writing a test.
 */
export async function installedExtension(): Promise<string> {
  mkdirSync(HOME, { recursive: true });
  const release = await lock(HOME, { stale: 30_000, retries: { retries: 300, maxTimeout: 1000 } });
  try {
    await run(process.execPath, ['scripts/setup.mjs']);
    if (process.env.MAIEUTIC_TEST_UNPACKED) return resolve('.');
    const digest = digestOfContents();
    if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== digest) {
      rmSync(STAMP, { force: true });
      await install();
      writeFileSync(STAMP, digest);
    }
    return join(
      EXTENSIONS,
      readdirSync(EXTENSIONS).find((name) => name.startsWith('maieutic.'))!,
    );
  } finally {
    await release();
  }
}

async function install(): Promise<void> {
  const vsix = join(HOME, 'maieutic.vsix');
  rmSync(EXTENSIONS, { recursive: true, force: true });
  const { stderr } = await run(process.execPath, ['scripts/package/vsix.mjs', '--out', vsix]);
  process.stderr.write(stderr);
  await run('code-server', [...isolation(HOME), '--install-extension', vsix], codeServerEnvironment());
}

function digestOfContents(): string {
  const built = ['dist', 'media', 'scripts/package']
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.parentPath.includes(join('dist', 'node_modules')))
    .map((entry) => join(entry.parentPath, entry.name));
  const hash = createHash('sha256');
  for (const file of ['package.json', 'package-lock.json', ...built.sort()]) hash.update(readFileSync(file));
  return hash.digest('hex');
}

/** It must not block, or the lock is not kept fresh. */
function run(program: string, args: string[], env = process.env) {
  return promisify(execFile)(program, args, { env, timeout: 300_000 });
}
