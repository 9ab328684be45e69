import { open, readdir, readFile, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hashFile } from './file-hash.js';
import type { Manifest } from './manifest-schema.js';

const MANIFEST = 'manifest.json';

export type ModelKey = Pick<Manifest, 'name' | 'revision' | 'format'>;

/** Also flushes the files, so that a power cut cannot leave a finished folder with unwritten weights. */
export async function writeManifest(folder: string, key: ModelKey, signal: AbortSignal): Promise<void> {
  const { name, revision, format } = key;
  const manifest: Manifest = { version: 1, name, revision, format, files: [] };
  for (const path of await readdir(folder)) {
    const file = await open(join(folder, path), 'r+');
    await file.sync().finally(() => file.close());
    const { size, mtime } = await stat(join(folder, path));
    manifest.files.push({ path, size, modified: +mtime, sha256: await hashFile(join(folder, path), signal) });
  }
  await writeFile(join(folder, MANIFEST), JSON.stringify(manifest, null, 2), { flush: true });
}

export async function readManifest(folder: string): Promise<Manifest | undefined> {
  // zod takes longer to load than a check takes from the cache, which reads no manifest.
  const { manifestSchema } = await import('./manifest-schema.js');
  try {
    return manifestSchema.parse(JSON.parse(await readFile(join(folder, MANIFEST), 'utf8')));
  } catch {
    return undefined;
  }
}

/** Costs a few `stat` calls. Only a file whose date has changed, as by an edit or a copy, is hashed again. */
export async function isIntact(folder: string, signal: AbortSignal): Promise<boolean> {
  const manifest = await readManifest(folder);
  if (!manifest) return false;
  for (const { path, size, modified, sha256 } of manifest.files) {
    const file = join(folder, path);
    const found = await stat(file).catch(() => undefined);
    if (found?.size !== size) return false;
    if (+found.mtime === modified) continue;
    if ((await hashFile(file, signal)) !== sha256) return false;
    // Spares the next run the hash. A read-only cache is still usable without it.
    await utimes(file, found.atime, new Date(modified)).catch(() => undefined);
  }
  return true;
}
