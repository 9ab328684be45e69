import { LRUCache } from 'lru-cache';
import type { Pair, PairScores, Verifier, WriteRequest, Written } from '../core/ports.js';
import type { Passage } from '../evidence/passage.js';
import type { Report } from '../reasoning/report/report.js';
import type { CheckOptions, CheckRequest } from '../reasoning/request.js';
import { STALE_PROFILE } from './engine/profiles.js';

/** Results of one engine, kept by all that they were computed from. What a failed reply weakened is never kept. */
export class ReviewMemory {
  private readonly reports = new LRUCache<string, Report>({ max: 5000 });
  private readonly replies = new LRUCache<string, Written>({ max: 20_000 });
  private readonly sentences = new LRUCache<string, true>({ max: 5000 });
  private readonly scores = new LRUCache<string, PairScores>({ max: 50_000 });
  private readonly versions = new WeakMap<Passage['document'], number>();
  private lastVersion = 0;

  /** For estimates: whether a sentence, as written, has had a report. */
  hasChecked(sentence: string): boolean {
    return this.sentences.has(sentence);
  }

  async reportFor(
    sentence: string,
    { evidence = [], ...request }: CheckRequest,
    options: CheckOptions | undefined,
    check: () => Promise<Report>,
  ): Promise<Report> {
    const sources = evidence.map(({ kind, passages }) => [
      kind,
      passages.length,
      [...new Set(passages.map(({ document }) => document))].map((document) => this.versionOf(document)),
    ]);
    const key = JSON.stringify([request, sources, options]);
    const report = this.reports.get(key) ?? (await check());
    if (report.notices.every((notice) => notice === STALE_PROFILE)) {
      this.reports.set(key, report);
      this.sentences.set(sentence, true);
    }
    return report;
  }

  async replyTo(request: WriteRequest, write: () => Promise<Written>): Promise<Written> {
    const key = request.prompt.input;
    const reply = this.replies.get(key) ?? (await write());
    if (reply.ending !== 'refused' && reply.text !== '') this.replies.set(key, reply);
    return reply;
  }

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

  /** Each version of a file has its own list of passages. */
  private versionOf(document: Passage['document']): number {
    if (!this.versions.has(document)) this.versions.set(document, ++this.lastVersion);
    return this.versions.get(document)!;
  }
}
