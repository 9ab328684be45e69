import type { Page, Source } from './places.js';

/** Cites a page on the web. `address` is the page's own; the link opens at `quote` in browsers that can find text. */
export function webSource(address: string, quote: string | undefined, page: Omit<Page, 'url'>): Source {
  const top = { line: 0, character: 0 };
  return { path: address, range: { start: top, end: top }, page: { ...page, url: linkTo(address, quote) } };
}

const WORDS_AT_EACH_END = 4;

/** Adds a text fragment. A long quotation is given by its ends, which passes over the footnote marks within it. */
export function linkTo(address: string, quote: string | undefined): string {
  const url = new URL(address);
  if (!quote) return url.href;
  const words = quote.trim().split(/\s+/);
  const ends =
    words.length > 2 * WORDS_AT_EACH_END
      ? [words.slice(0, WORDS_AT_EACH_END), words.slice(-WORDS_AT_EACH_END)]
      : [words];
  const encode = (end: string[]): string =>
    new URLSearchParams({ '': end.join(' ') })
      .toString()
      .slice(1)
      .replaceAll('+', '%20')
      .replaceAll('-', '%2D');
  url.hash = `${url.hash.split(':~:')[0]}:~:text=${ends.map(encode).join(',')}`;
  return url.href;
}

/** A report may come from anyone, and only these may become links. */
export const isWebAddress = (text: string): boolean =>
  /^https?:\/\/[!-~]+$/i.test(text) && !/[<>"]/.test(text);
