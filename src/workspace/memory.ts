import { LRUCache } from 'lru-cache';
import type { Pair, PairScores, Verifier } from '../core/ports.js';
import type { Report } from '../reasoning/report/report.js';

/** Results of one engine, kept by the text that they were computed for. Failures are never kept. */
export class ReviewMemory {
  readonly reports = new LRUCache<string, Report>({ max: 5000 });
  readonly wordings = new LRUCache<string, string>({ max: 20_000 });
  /** Sentences as written, for estimates. */
  readonly checked = new LRUCache<string, true>({ max: 5000 });
  private readonly scores = new LRUCache<string, PairScores>({ max: 50_000 });

  /** The same verifier, asked only about pairs that it has not seen. */
  remembering(verifier: Verifier): Verifier {
    const keyOf = ({ premise, hypothesis }: Pair): string => `${premise}\n${hypothesis}`;
    return {
      name: verifier.name,
      relate: async (pairs, signal) => {
        const known = pairs.map((pair) => this.scores.get(keyOf(pair)));
        const unseen = pairs.filter((_, index) => !known[index]);
        const fresh = unseen.length > 0 ? await verifier.relate(unseen, signal) : [];
        unseen.forEach((pair, index) => this.scores.set(keyOf(pair), fresh[index]));
        let next = 0;
        return known.flatMap((scores) => scores ?? fresh[next++] ?? []);
      },
    };
  }
}
