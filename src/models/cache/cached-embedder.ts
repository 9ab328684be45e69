import { LRUCache } from 'lru-cache';
import { createPause } from '../../core/pace.js';
import type { Embedder } from '../../core/ports.js';
import { Turns } from '../../system/turns.js';
import type { RawEmbedder } from '../embedder/embedder.js';
import { digest, shardOf, type AnswerStore } from './answer-store.js';
import type { Identified } from './identified.js';

const REMEMBERED_VECTORS = 20_000;

/** Gives `embedder` each text once. Without a `store`, vectors last as long as the process. */
export function cachedEmbedder(embedder: Identified<RawEmbedder>, store?: AnswerStore): Embedder {
  const remembered = new LRUCache<string, Float32Array>({ max: REMEMBERED_VECTORS });
  // Claims that are checked side by side want the same sentences, so each waits for what the one before brings.
  const turns = new Turns();

  async function fetchAll(texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]> {
    const identity = await embedder.identity(signal);
    const pause = createPause(signal);
    const vectors = new Map<string, Float32Array>();
    const missing: { text: string; key: string; shard: string }[] = [];
    for (const text of new Set(texts)) {
      await pause();
      const known = remembered.get(text);
      if (known) {
        vectors.set(text, known);
        continue;
      }
      const [key, shard] = [digest([identity, text]), shardOf(text)];
      const [stored] = store?.read<string>(shard, [key]) ?? [];
      if (stored) vectors.set(text, toUnitLength(new Int8Array(Buffer.from(stored, 'base64'))));
      else missing.push({ text, key, shard });
    }
    const fresh =
      missing.length > 0
        ? await embedder.embed(
            missing.map(({ text }) => text),
            signal,
          )
        : [];
    for (const [index, { text, key, shard }] of missing.entries()) {
      vectors.set(text, toUnitLength(fresh[index]!));
      await store?.write(shard, [[key, Buffer.from(fresh[index]!).toString('base64')]]);
    }
    for (const [text, vector] of vectors) remembered.set(text, vector);
    return texts.map((text) => vectors.get(text)!);
  }

  return { embed: (texts, signal) => turns.take(() => fetchAll(texts, signal)) };
}

function toUnitLength(direction: Int8Array): Float32Array {
  const vector = new Float32Array(direction);
  let squares = 0;
  for (const value of vector) squares += value * value;
  const length = Math.sqrt(squares);
  for (let at = 0; at < vector.length; at++) vector[at]! /= length;
  return vector;
}
