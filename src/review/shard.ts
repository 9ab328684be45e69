import { contentHash } from './findings/key.js';

/** One of `count` runs over the same files, counted from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** Decided by content, so that every run agrees and a sentence keeps its shard, and its cache, as a file changes. */
export function isInShard(content: string, shard: Shard | undefined): boolean {
  // The low bits of FNV are its weakest.
  return !shard || Number(contentHash(content) >> 24n) % shard.count === shard.index - 1;
}
