import type { Pair, PairScores, Verifier } from '../../core/ports.js';
import { SharedJobs } from '../../system/shared-jobs.js';
import { digest, shardOf, type AnswerStore } from './answer-store.js';
import type { Identified } from './identified.js';

type StoredScores = readonly [entail: number, neutral: number, contradict: number];

interface Entry {
  readonly key: string;
  /** By premise, so that the hundreds of pairs of one claim lie in a few files. */
  readonly shard: string;
  readonly pair: Pair;
}

/** Gives `verifier` only the distinct pairs that are not in `store`. */
export function cachedVerifier(verifier: Identified<Verifier>, store: AnswerStore): Verifier {
  const inFlight = new SharedJobs<ReadonlyMap<string, StoredScores>>();

  function recall(entries: readonly Entry[]): Map<string, StoredScores> {
    const scores = new Map<string, StoredScores>();
    for (const [shard, group] of byShard(entries)) {
      const keys = group.map(({ key }) => key);
      const found = store.read<StoredScores>(shard, keys);
      found.forEach((stored, index) => stored && scores.set(keys[index]!, stored));
    }
    return scores;
  }

  async function score(missing: readonly Entry[], signal: AbortSignal): Promise<Map<string, StoredScores>> {
    const scores = new Map<string, StoredScores>();
    const pairs = missing.map(({ pair }) => pair);
    (await verifier.relate(pairs, signal)).forEach(({ entail, neutral, contradict }, index) =>
      scores.set(missing[index]!.key, [entail, neutral, contradict]),
    );
    for (const [shard, group] of byShard(missing)) {
      await store.write(
        shard,
        group.map(({ key }) => [key, scores.get(key)]),
      );
    }
    return scores;
  }

  return {
    name: verifier.name,
    async relate(pairs, signal): Promise<PairScores[]> {
      if (pairs.length === 0) return [];
      const identity = await verifier.identity(signal);
      const entries = pairs.map((pair) => ({
        key: digest([identity, pair.premise, pair.hypothesis]),
        shard: shardOf(pair.premise),
        pair,
      }));
      signal.throwIfAborted();
      const distinct = [...new Map(entries.map((entry) => [entry.key, entry])).values()];
      const known = recall(distinct);
      const missing = distinct.filter(({ key }) => !known.has(key));
      const fresh =
        missing.length > 0
          ? await inFlight.join(
              digest(missing.map(({ key }) => key)),
              (shared) => score(missing, shared),
              signal,
            )
          : undefined;
      return entries.map(({ key }) => {
        const [entail, neutral, contradict] = known.get(key) ?? fresh!.get(key)!;
        return { entail, neutral, contradict };
      });
    },
  };
}

function byShard(entries: readonly Entry[]): Map<string, Entry[]> {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const group = groups.get(entry.shard) ?? [];
    group.push(entry);
    groups.set(entry.shard, group);
  }
  return groups;
}
