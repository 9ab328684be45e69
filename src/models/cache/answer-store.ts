import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir, open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { replaceFile } from '../../system/replace-file.js';

const FORMAT = 'v1';
const SHARDS = 256;
const DEFAULT_BYTES = 64 * 2 ** 20;
const CHECK_LENGTH = 8;
const NEWLINE = 0x0a;

/**
 * JSON values by key, in a fixed number of append-only files. A record is `\nKEY CHECK JSON`, and one write
 * appends it whole, so processes need no lock: a race or damage can lose a record, but never alter one.
 * No method fails. A disk that cannot be read or written only makes for misses.
 */
export class AnswerStore {
  private readonly folder: string;
  private readonly shardBytes: number;

  constructor(folder: string, maxBytes = DEFAULT_BYTES) {
    this.folder = join(folder, FORMAT);
    this.shardBytes = maxBytes / SHARDS;
  }

  /**
   * The values of `keys`, which are digests; undefined where there is none. A shard is small, and reading it at once
   * costs far less than the four trips through the thread pool that a promise takes.
   */
  read<T>(shard: string, keys: readonly string[]): (T | undefined)[] {
    try {
      const records = readFileSync(join(this.folder, shard));
      return keys.map((key) => findValue<T>(records, key));
    } catch {
      return keys.map(() => undefined);
    }
  }

  async write(shard: string, entries: readonly (readonly [key: string, value: unknown])[]): Promise<void> {
    const path = join(this.folder, shard);
    const records = entries.map(([key, value]) => {
      const json = JSON.stringify(value);
      return `\n${key} ${checkOf(key, json)} ${json}`;
    });
    try {
      await mkdir(this.folder, { recursive: true });
      const file = await open(path, 'a', 0o600);
      const { size } = await file
        .write(records.join(''))
        .then(() => file.stat())
        .finally(() => file.close());
      if (size > this.shardBytes) await this.keepNewestHalf(path);
    } catch {
      // The caller has its answers, and will have to ask again next time.
    }
  }

  private async keepNewestHalf(path: string): Promise<void> {
    const records = await readFile(path);
    if (records.length <= this.shardBytes) return;
    // The record that is cut in two has lost its newline, so it is never found.
    const newest = records.subarray(-this.shardBytes / 2);
    await replaceFile(path, (draft) => writeFile(draft, newest, { mode: 0o600 }));
  }
}

/** 128 bits that stand for a JSON value, so that no prompt is written to disk. */
export function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'buffer').toString('base64url', 0, 16);
}

/** What is read together should share a shard. */
export function shardOf(group: string): string {
  return hash('sha256', group).slice(0, 2);
}

function findValue<T>(records: Buffer, key: string): T | undefined {
  const opening = `\n${key} `;
  const start = records.lastIndexOf(opening);
  if (start < 0) return undefined;
  const end = records.indexOf(NEWLINE, start + 1);
  const record = records.toString('utf8', start + opening.length, end < 0 ? undefined : end);
  const json = record.slice(CHECK_LENGTH + 1);
  return record.startsWith(checkOf(key, json)) ? (JSON.parse(json) as T) : undefined;
}

const checkOf = (key: string, json: string): string => digest([key, json]).slice(0, CHECK_LENGTH);
