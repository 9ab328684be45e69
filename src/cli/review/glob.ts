import { resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { portablePath } from '../../system/paths.js';

export interface Glob {
  /** The absolute folder that holds every match, and how many levels below it they may lie. */
  readonly folder: string;
  readonly depth: number;
  matches(path: string): boolean;
}

/** A glob as a shell takes it, from the working folder. Undefined for a plain path. */
export function parseGlob(pattern: string): Glob | undefined {
  const { isGlob, base, glob, prefix } = picomatch.scan(pattern.replaceAll(sep, '/'));
  if (!isGlob || prefix.includes('!')) return undefined;
  const folder = resolve(base);
  const matches = picomatch(glob);
  const depth = glob.includes('**') ? Infinity : glob.split('/').length;
  return { folder, depth, matches: (path) => matches(portablePath(folder, path)) };
}
