import { join } from 'node:path';
import { MaieuticError } from '../../core/errors.js';
import type { Encyclopedia } from '../../evidence/encyclopedia/article.js';
import { findArticles } from '../../evidence/encyclopedia/find.js';
import type { LookupQuery } from '../../evidence/encyclopedia/query.js';
import type { Evidence } from '../../evidence/passage.js';
import { AnswerStore } from '../../models/cache/answer-store.js';
import { answersFolder } from '../../models/store/folder.js';
import { MediaWiki } from './mediawiki.js';
import { isZim, lookupAddress, whyNoContact, type LookupSettings } from './settings.js';
import { Archive } from './zim/archive.js';

export interface Lookup {
  /** Rejects if any source fails: what it might have said is unknown. */
  search(query: LookupQuery, signal: AbortSignal): Promise<Evidence[]>;
}

const CACHE_BYTES = 256 * 2 ** 20;

/** Undefined where nothing is set. It connects to nothing, and rejects for a bad address, contact or ZIM file. */
export async function openLookup(
  { addresses = [], sources = [], contact, cache = true }: LookupSettings,
  signal: AbortSignal,
): Promise<Lookup | undefined> {
  const fault = contact && addresses.length > 0 && whyNoContact(contact);
  if (fault) throw new MaieuticError('usage', fault);
  const store = cache ? new AnswerStore(join(answersFolder(), 'lookup'), CACHE_BYTES) : undefined;
  const urls = [...new Set(addresses.map((address) => lookupAddress(address).href))].map(
    (href) => new URL(href),
  );
  const archives = [...new Set(sources.filter(isZim))].map((path) => new Archive(path));
  for (const archive of archives) await archive.verify(signal);
  const lookups = archives.map(lookupIn);
  for (const url of urls) {
    if (url.pathname.endsWith('/api.php')) lookups.push(lookupIn(new MediaWiki(url, contact, store)));
    else lookups.push(new (await import('./searxng.js')).Searxng(url, store));
  }
  if (lookups.length === 0) return undefined;
  return {
    search: async (query, signal) =>
      (await Promise.all(lookups.map((one) => one.search(query, signal)))).flat(),
  };
}

function lookupIn(encyclopedia: Encyclopedia): Lookup {
  return {
    async search(query, signal) {
      const passages = (await findArticles(query, encyclopedia, signal)).flatMap(
        (article) => article.passages,
      );
      return [{ kind: 'encyclopedia', private: false, incidental: false, passages }];
    },
  };
}
