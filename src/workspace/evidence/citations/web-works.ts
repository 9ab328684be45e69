import { LRUCache } from 'lru-cache';
import type { ReadProse } from '../../../code/files/project-file.js';
import { MaieuticError } from '../../../core/errors.js';
import { addPassage, type Passage } from '../../../evidence/passage.js';
import { stretchesOf } from '../../../evidence/sources/prose.js';
import { Fetcher } from '../../../system/web/fetcher.js';
import { convert } from '../../reader/convert.js';
import { lookUpArxiv, lookUpDoi, type Get, type Registered } from './registries.js';
import type { Found, Work } from './work.js';

/** The user's leave to fetch what documents cite. */
export interface LinkOptions {
  /** Hosts that may be fetched although they are private. */
  readonly allowedHosts: readonly string[];
  /** In place of the environment's. */
  readonly proxy?: string;
  /** Takes the place of the guarded fetcher. */
  readonly fetcher?: Pick<Fetcher, 'get'>;
}

const DOI_LINK = /^https?:\/\/(?:dx\.|www\.)?doi\.org\/(10\.[^?#]+)/i;
const ARXIV_LINK = /^https?:\/\/(?:www\.)?arxiv\.org\/(?:abs|pdf)\/([^?#]+?)(?:\.pdf)?\/?(?:[?#]|$)/i;
const ARXIV_DOI = /^10\.48550\/arxiv\.(.+)/i;
/** In characters. A login page, a consent page or a page that scripts fill in has less. */
const SHORTEST_ARTICLE = 800;
/** How publishers tell search engines of a paywall, and of a paper's landing page. */
const SHOWS_PART = /"isAccessibleForFree"\s*:\s*"?false|<meta[^<>]{1,200}["']citation_title["']/i;
const MINUTE = 60_000;

/** Cited pages and papers, each fetched once and then held in memory for a while. */
export class WebWorks {
  private readonly found = new LRUCache<string, Promise<Found>>({ max: 1000, ttl: 60 * MINUTE });
  private readonly get: Get;

  constructor(
    { allowedHosts, proxy, fetcher }: LinkOptions,
    private readonly read: ReadProse,
    private readonly signal: AbortSignal,
  ) {
    // arXiv asks for three seconds between requests.
    const gapMilliseconds = (host: string): number => (host.endsWith('arxiv.org') ? 3000 : 500);
    const web = fetcher ?? new Fetcher({ allowedHosts, proxy, gapMilliseconds });
    this.get = (url) => web.get(url, signal);
  }

  /** Whatever goes wrong on the way is the result's `unread`. */
  find(address: string): Promise<Found> {
    const url = address.replace(/#.*/, '');
    const known = this.found.get(url);
    if (known) return known;
    const found = this.fetch(url).catch((error: Error): Found => {
      this.signal.throwIfAborted();
      this.found.set(url, found, { ttl: 5 * MINUTE });
      return {
        unread: error instanceof MaieuticError ? error.message : `It cannot be read: ${error.message}.`,
      };
    });
    this.found.set(url, found);
    return found;
  }

  private async fetch(url: string): Promise<Found> {
    const doi = decodeURIComponent(DOI_LINK.exec(url)?.[1] ?? '');
    const arxiv = ARXIV_LINK.exec(url)?.[1] ?? ARXIV_DOI.exec(doi)?.[1];
    if (arxiv) return this.paper(url, await lookUpArxiv(arxiv, this.get), `arXiv has no paper ${arxiv}.`);
    if (doi) return this.paper(url, await lookUpDoi(doi, this.get), `The DOI ${doi} does not exist.`);
    return this.page(url);
  }

  private async paper(url: string, record: Registered | null, missing: string): Promise<Found> {
    if (!record) return { fault: missing };
    const { title, abstract, isRetracted } = record;
    return {
      title,
      work: abstract ? await this.workOf(url, title, 'page.html', abstract, false) : undefined,
      unread: abstract ? 'Only the abstract could be read.' : 'No abstract is on record.',
      fault: isRetracted ? `“${title}” has been retracted.` : undefined,
    };
  }

  private async page(url: string): Promise<Found> {
    const { status, headers, bytes } = await this.get(url);
    if (status === 404 || status === 410) return { fault: `The link ${url} is dead (HTTP ${status}).` };
    if (status !== 200)
      throw new MaieuticError('refused', `The site did not give the page (HTTP ${status}).`);
    const contentType = headers.get('content-type') ?? '';
    const format = /^application\/pdf/i.test(contentType) ? 'pdf' : /html/i.test(contentType) && 'page';
    if (!format) return { unread: 'It is neither a web page nor a PDF.' };
    const isWhole = format === 'pdf' || !SHOWS_PART.test(Buffer.from(bytes).toString('latin1'));
    const text = await convert({ format, bytes, contentType }, this.signal);
    const work = await this.workOf(
      url,
      undefined,
      format === 'pdf' ? 'page.pdf' : 'page.html',
      text,
      isWhole,
    );
    if (work.text.length < SHORTEST_ARTICLE)
      return { unread: 'It has hardly any text, as with a login page.' };
    return isWhole ? { work } : { work, unread: 'The page may show only part of the text.' };
  }

  private async workOf(
    url: string,
    given: string | undefined,
    name: string,
    text: string,
    isWhole: boolean,
  ): Promise<Work> {
    const { sentences } = await this.read(name, text);
    const title = given ?? (sentences[0]?.role === 'heading' ? sentences[0].text : undefined);
    const start = { line: 0, character: 0 };
    const source = { path: url, range: { start, end: start }, page: { title: title ?? url, url } };
    const passages: Passage[] = [];
    for (const { text, outline } of stretchesOf(sentences)) {
      const headings = [...new Set([title ?? '', ...outline.slice(-1)])].filter(Boolean);
      addPassage(passages, { text, headings, cite: () => source });
    }
    return { passages, isWhole, text: sentences.map(({ text }) => text).join(' ') };
  }
}
