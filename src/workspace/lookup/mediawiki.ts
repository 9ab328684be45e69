// The API: https://www.mediawiki.org/wiki/API:Action_API
import * as z from 'zod';
import { articleOf, type Article, type Encyclopedia } from '../../evidence/encyclopedia/article.js';
import { readMarkup } from '../../evidence/encyclopedia/markup.js';
import type { AnswerStore } from '../../models/cache/answer-store.js';
import { SharedJobs } from '../../system/shared-jobs.js';
import { RecentArticles } from './articles.js';
import { cached } from './cache.js';
import { LookupServer } from './server.js';

const renamings = z.array(z.object({ from: z.string(), to: z.string() })).default([]);
const page = z.object({ title: z.string(), ns: z.number().optional(), pageid: z.number().optional() });
const REPLIES = {
  site: z.object({
    query: z.object({
      general: z.object({ sitename: z.string() }),
      rightsinfo: z.object({ text: z.string().nullish() }),
    }),
  }),
  titles: z.object({
    query: z.object({ normalized: renamings, redirects: renamings, pages: z.array(page).default([]) }),
  }),
  search: z.object({ query: z.object({ search: z.array(page) }) }),
  article: z.object({
    parse: z.object({
      title: z.string(),
      revid: z.number(),
      text: z.string(),
      properties: z.union([z.record(z.string(), z.unknown()), z.array(z.unknown())]).default({}),
    }),
  }),
  error: z.object({ error: z.object({ code: z.string(), info: z.string() }) }),
};

const MOST_HITS = 20;
const NO_SUCH_PAGE = new Set(['missingtitle', 'invalidtitle']);

export class MediaWiki implements Encyclopedia {
  private readonly server: LookupServer;
  private readonly recent = new RecentArticles();
  private readonly askingCredit = new SharedJobs<string>();
  private credit?: string;

  constructor(
    private readonly api: URL,
    contact: string | undefined,
    private readonly store: AnswerStore | undefined,
  ) {
    this.server = new LookupServer(
      api,
      contact,
      'Check that the address is the api.php of a wiki that anyone may read.',
    );
  }

  async resolve(titles: readonly string[], signal: AbortSignal): Promise<(string | undefined)[]> {
    const parameters = { action: 'query', titles: titles.join('|'), redirects: '1' };
    const found = await this.remembered(parameters, async () => {
      const { normalized, redirects, pages } = (await this.require(parameters, REPLIES.titles, signal)).query;
      const renamed = new Map([...normalized, ...redirects].map(({ from, to }) => [from, to]));
      return titles.map((title) => {
        for (let hops = 0; hops < renamed.size; hops++) title = renamed.get(title) ?? title;
        return pages.some((one) => one.title === title && one.ns === 0 && one.pageid) ? title : null;
      });
    });
    return found.map((title) => title ?? undefined);
  }

  search(keywords: readonly string[], signal: AbortSignal): Promise<string[]> {
    const parameters = {
      action: 'query',
      list: 'search',
      srsearch: keywords.join(' '),
      srwhat: 'text',
      srnamespace: '0',
      srlimit: `${MOST_HITS}`,
      srprop: '',
    };
    return this.remembered(parameters, async () =>
      (await this.require(parameters, REPLIES.search, signal)).query.search.map(({ title }) => title),
    );
  }

  read(title: string, signal: AbortSignal): Promise<Article | undefined> {
    return this.recent.get(title, (shared) => this.fetchArticle(title, shared), signal);
  }

  /** The parser's HTML, since extracts leave out tables and infoboxes. */
  private async fetchArticle(title: string, signal: AbortSignal): Promise<Article | undefined> {
    const parameters = {
      action: 'parse',
      page: title,
      redirects: '1',
      prop: 'text|revid|properties',
      disableeditsection: '1',
      disabletoc: '1',
      disablelimitreport: '1',
    };
    const found = await this.remembered(parameters, async () => {
      const reply = await this.server.ask(
        { ...parameters, ...FORMAT },
        REPLIES.article.or(REPLIES.error),
        signal,
      );
      if ('error' in reply && NO_SUCH_PAGE.has(reply.error.code)) return null;
      const { title, revid, text, properties } = this.withoutError(reply).parse;
      return { title, revision: `${revid}`, text: readMarkup(text, 'disambiguation' in properties) };
    });
    if (!found) return undefined;
    const { text, ...provenance } = found;
    const permalink = new URL(`index.php?oldid=${found.revision}`, this.api).href;
    this.credit ??= await this.askingCredit.join('', (shared) => this.fetchCredit(shared), signal);
    return articleOf(text, { ...provenance, credit: this.credit, permalink, path: permalink });
  }

  private fetchCredit(signal: AbortSignal): Promise<string> {
    const parameters = { action: 'query', meta: 'siteinfo', siprop: 'general|rightsinfo' };
    return this.remembered(parameters, async () => {
      const { general, rightsinfo } = (await this.require(parameters, REPLIES.site, signal)).query;
      return [general.sitename, rightsinfo.text].filter(Boolean).join(', ');
    });
  }

  private remembered<T>(parameters: object, ask: () => Promise<T>): Promise<T> {
    return cached(this.store, [this.api.href, parameters], ask);
  }

  private async require<T extends object>(
    parameters: Record<string, string>,
    reply: z.ZodType<T>,
    signal: AbortSignal,
  ): Promise<T> {
    return this.withoutError(
      await this.server.ask({ ...parameters, ...FORMAT }, reply.or(REPLIES.error), signal),
    );
  }

  /** MediaWiki reports its errors under status 200. */
  private withoutError<T extends object>(reply: T | z.infer<typeof REPLIES.error>): T {
    if (!('error' in reply)) return reply;
    throw this.server.failure(
      `It says: ${reply.error.info.slice(0, 300)} (${reply.error.code.slice(0, 50)})`,
    );
  }
}

const FORMAT = { format: 'json', formatversion: '2' };
