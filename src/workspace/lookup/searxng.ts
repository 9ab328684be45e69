// The API: https://docs.searxng.org/dev/search_api.html
import * as z from 'zod';
import { describeFailure, MaieuticError } from '../../core/errors.js';
import { articleOf as mainPartOf } from '../../documents/convert/article.js';
import { decodeHtml } from '../../documents/convert/decode-html.js';
import { articleOf, type Article } from '../../evidence/encyclopedia/article.js';
import { withoutCopies } from '../../evidence/encyclopedia/copies.js';
import { readMarkup } from '../../evidence/encyclopedia/markup.js';
import type { LookupQuery } from '../../evidence/encyclopedia/query.js';
import { keywordsOf } from '../../evidence/encyclopedia/topics.js';
import type { Evidence } from '../../evidence/passage.js';
import type { AnswerStore } from '../../models/cache/answer-store.js';
import { Fetcher } from '../../system/web/fetcher.js';
import { RecentArticles } from './articles.js';
import { cached } from './cache.js';
import { LookupServer, userAgent } from './server.js';

const reply = z.object({
  results: z.array(z.object({ url: z.string().nullish() })),
  unresponsive_engines: z.array(z.unknown()).default([]),
});

const MOST_KEYWORDS = 6;
const MOST_PAGES = 5;
const LONGEST_TITLE = 120;

/** Searches the web through the user's server, and reads the pages that it finds rather than their snippets. */
export class Searxng {
  private readonly server: LookupServer;
  private readonly recent = new RecentArticles();

  constructor(
    address: URL,
    private readonly store: AnswerStore | undefined,
    /** Results are strangers' addresses, so no private host is allowed, and the user's contact is not sent. */
    private readonly fetcher = new Fetcher({ userAgent: userAgent(), mostBytes: 3e6, timeoutSeconds: 10 }),
  ) {
    const url = new URL(address);
    url.pathname = url.pathname.replace(/(?:\/search)?\/?$/, '/search');
    const remedy =
      'Give the api.php of a MediaWiki, or a SearXNG server that has json among its search.formats.';
    this.server = new LookupServer(url, undefined, remedy);
  }

  async search(query: LookupQuery, signal: AbortSignal): Promise<Evidence[]> {
    const { names, nouns } = keywordsOf(query.claim);
    const keywords = [...names, ...nouns].slice(0, MOST_KEYWORDS);
    const addresses = keywords.length > 0 ? await this.find(keywords.join(' '), signal) : [];
    const outcomes = await Promise.allSettled(
      addresses.map((address) => this.recent.get(address, (shared) => this.read(address, shared), signal)),
    );
    signal.throwIfAborted();
    // Some of the web is always out of reach, but a search that could read nothing has not been made.
    const [first] = outcomes;
    if (first?.status === 'rejected' && outcomes.every(({ status }) => status === 'rejected'))
      throw this.server.failure(
        `None of the pages that it found could be read. ${describeFailure(first.reason).message}`,
      );
    const pages = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' && outcome.value) || []);
    const passages = withoutCopies(pages, query).flatMap((page) => page.passages);
    return [{ kind: 'web', private: false, incidental: false, passages }];
  }

  private find(q: string, signal: AbortSignal): Promise<string[]> {
    return cached(this.store, [this.server.url.href, q], async () => {
      const { results, unresponsive_engines: failed } = await this.server.ask(
        { q, format: 'json', language: 'en' },
        reply,
        signal,
      );
      if (results.length === 0 && failed.length > 0)
        throw this.server.failure('Its search engines did not answer. Try again later.');
      return [...new Set(results.flatMap(({ url }) => url ?? []))].slice(0, MOST_PAGES);
    });
  }

  private async read(address: string, signal: AbortSignal): Promise<Article> {
    const { url, title, text } = await cached(this.store, ['page', address], async () => {
      const { url, status, headers, bytes } = await this.fetcher.get(address, signal, 'text/html');
      const type = headers.get('content-type');
      if (status !== 200 || !type?.includes('html'))
        throw new MaieuticError('lookup-failed', `${new URL(url).host} gave no web page (status ${status}).`);
      const { title, html } = mainPartOf(decodeHtml(bytes, type));
      return { url, title: title.slice(0, LONGEST_TITLE), text: readMarkup(html) };
    });
    const { hostname } = new URL(url);
    return articleOf(text, { title: title || hostname, credit: hostname, permalink: url, path: url });
  }
}
