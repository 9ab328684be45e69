import { createCipheriv, createDecipheriv, hash, randomBytes } from 'node:crypto';
import { deflateSync, inflateSync } from 'node:zlib';
import { AnswerStore, digest, shardOf } from './answer-store.js';

const CIPHER = 'aes-256-ctr';
const MOST_BYTES = 256 * 2 ** 20;
/** A shard that is full keeps its newest half, which is 512 KiB. */
const LONGEST_RECORD = 500_000;

type SealedRecord = readonly [nonce: string, sealed: string];

/**
 * A value that quotes the user's text, encrypted under a key made from all that it was computed from. So only someone
 * who has that text can read it. Like the store beneath it, it never fails, and a damaged record is a miss.
 */
export class SealedValue<Value> {
  private readonly store: AnswerStore;
  private readonly secret: Buffer;
  private readonly name: string;

  constructor(folder: string, inputs: unknown) {
    this.store = new AnswerStore(folder, MOST_BYTES);
    this.secret = hash('sha256', JSON.stringify(inputs), 'buffer');
    this.name = digest(this.secret);
  }

  read(): Value | undefined {
    const [record] = this.store.read<SealedRecord>(shardOf(this.name), [this.name]);
    if (!record) return undefined;
    const decipher = createDecipheriv(CIPHER, this.secret, Buffer.from(record[0], 'base64'));
    return JSON.parse(inflateSync(decipher.update(record[1], 'base64')).toString()) as Value;
  }

  async write(value: Value): Promise<void> {
    const nonce = randomBytes(16);
    const cipher = createCipheriv(CIPHER, this.secret, nonce);
    const sealed = cipher.update(deflateSync(JSON.stringify(value))).toString('base64');
    if (sealed.length <= LONGEST_RECORD)
      await this.store.write(shardOf(this.name), [[this.name, [nonce.toString('base64'), sealed]]]);
  }
}
