import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { badFacts } from './fault.js';
import type { KnownFact } from '../../reasoning/request.js';
import { isInside } from '../../system/paths.js';

/** Where a project keeps its known facts, from its root. */
export const FACTS_FILE = '.maieutic/facts.json';

/** Where a project's facts are looked for first: in the working or open folder, if that is part of the project. */
export function factsSearchStart(root: string | undefined, workplace: string): string {
  return root === undefined || isInside(root, workplace) ? workplace : root;
}

/** The facts in the nearest facts file at or above a folder. */
export async function readFacts(startFolder: string): Promise<KnownFact[]> {
  const folder = resolve(startFolder);
  const path = join(folder, FACTS_FILE);
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return undefined;
    throw badFacts(path, error.message);
  });
  if (bytes) return (await import('./format.js')).parseFacts(new TextDecoder().decode(bytes), path);
  return dirname(folder) === folder ? [] : readFacts(dirname(folder));
}
