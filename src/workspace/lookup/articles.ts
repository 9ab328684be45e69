import { LRUCache } from 'lru-cache';
import type { Article } from '../../evidence/encyclopedia/article.js';
import { SharedJobs } from '../../system/shared-jobs.js';

/** Articles that were read lately. The claims of a document share one reading, and so one set of passages. */
export class RecentArticles {
  private readonly reading = new SharedJobs<Article | undefined>();
  private readonly articles = new LRUCache<string, Article>({
    maxSize: 50_000,
    sizeCalculation: ({ passages, meanings = [] }) => 1 + passages.length + meanings.length,
    ttl: 3_600_000,
  });

  async get(
    key: string,
    read: (signal: AbortSignal) => Promise<Article | undefined>,
    signal: AbortSignal,
  ): Promise<Article | undefined> {
    const article = this.articles.get(key) ?? (await this.reading.join(key, read, signal));
    if (article && !this.articles.has(key)) this.articles.set(key, article);
    return article;
  }
}
