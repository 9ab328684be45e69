import { DomUtils, parseDocument } from 'htmlparser2';
import { z } from 'zod';
import { MaieuticError } from '../../../core/errors.js';
import type { Fetched } from '../../../system/web/fetcher.js';

export type Get = (url: string) => Promise<Fetched>;

/** What a registry has on a paper. */
export interface Registered {
  readonly title?: string;
  /** As HTML. */
  readonly abstract?: string;
  readonly isRetracted?: boolean;
}

const CROSSREF = z.object({
  message: z.object({
    title: z.array(z.string()).default([]),
    subtitle: z.array(z.string()).default([]),
    abstract: z.string().optional(),
    'updated-by': z.array(z.object({ type: z.string().optional() })).default([]),
  }),
});

/** Null for a DOI that does not exist. */
export async function lookUpDoi(doi: string, get: Get): Promise<Registered | null> {
  const path = doi.split('/').map(encodeURIComponent).join('/');
  const record = await get(`https://api.crossref.org/works/${path}`);
  if (record.status === 404) {
    // Crossref is one agency among several.
    const handle = await get(`https://doi.org/api/handles/${path}`);
    return jsonOf(handle, z.object({ responseCode: z.number() })).responseCode === HANDLE_NOT_FOUND
      ? null
      : {};
  }
  const { message } = jsonOf(record, CROSSREF);
  return {
    title: textOf([...message.title.slice(0, 1), ...message.subtitle.slice(0, 1)].join(': ')),
    abstract: message.abstract?.replace(/<(\/?)jats:title>/g, '<$1h2>').replace(/<(\/?)jats:/g, '<$1'),
    isRetracted: message['updated-by'].some(({ type }) => type === 'retraction'),
  };
}

const HANDLE_NOT_FOUND = 100;

/** Null for an id that arXiv does not have. */
export async function lookUpArxiv(id: string, get: Get): Promise<Registered | null> {
  const reply = await get(`https://export.arxiv.org/api/query?id_list=${encodeURIComponent(id)}`);
  const feed = DomUtils.getElementsByTagName(
    'feed',
    parseDocument(new TextDecoder().decode(reply.bytes), { xmlMode: true }),
  );
  if (reply.status !== 200 || feed.length === 0) throw badReply(reply);
  const entries = DomUtils.getElementsByTagName('entry', feed);
  const field = (name: string): string =>
    DomUtils.textContent(DomUtils.getElementsByTagName(name, entries, true, 1))
      .replace(/\s+/g, ' ')
      .trim();
  if (field('id').includes('/api/errors')) throw badReply(reply);
  if (field('title') === '') return null;
  return {
    title: field('title'),
    abstract: field('summary').replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
  };
}

const textOf = (html: string): string =>
  DomUtils.textContent(parseDocument(html)).replace(/\s+/g, ' ').trim();

function jsonOf<T>(reply: Fetched, schema: z.ZodType<T>): T {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(reply.bytes)));
  } catch {
    throw badReply(reply);
  }
}

function badReply({ url, status }: Fetched): MaieuticError {
  return new MaieuticError('bad-reply', `${new URL(url).host} gave no usable answer (HTTP ${status}).`);
}
