import { coverage, termsOf } from '../../language/terms.js';
import type { Article, Encyclopedia } from './article.js';
import type { LookupQuery } from './query.js';

const QUALIFIER = / \([^()]*\)$/;
export const withoutQualifier = (title: string): string => title.replace(QUALIFIER, '');

const MOST_READ = 3;
/** An encyclopedia gives the plain title to the meaning that most people intend. */
const PLAIN_TITLE = 0.15;
const QUALIFIER_FITS = 0.3;

/** Of the articles that share a name, or that a disambiguation page lists, the one that the claim is about. */
export async function bestMeaning(
  titles: readonly string[],
  { claim, headings, before }: LookupQuery,
  encyclopedia: Encyclopedia,
  signal: AbortSignal,
): Promise<Article | undefined> {
  const wanted = [...new Set(termsOf(claim))];
  const context = [...new Set(termsOf([...headings, ...before].join(' ')))];
  const known = new Set([...wanted, ...context]);
  const shared = (text: string): number => new Set(termsOf(text).filter((term) => known.has(term))).size;
  const qualifierFits = (title: string): number => Math.min(1, shared(QUALIFIER.exec(title)?.[0] ?? ''));

  const [first, ...others] = titles;
  const queue = [first!, ...others.sort((a, b) => qualifierFits(b) - qualifierFits(a))];
  const articles: Article[] = [];
  const read = new Set<string>();
  while (queue.length > 0 && articles.length < MOST_READ && read.size < 2 * MOST_READ) {
    const title = queue.shift()!;
    if (read.has(title)) continue;
    read.add(title);
    const article = await encyclopedia.read(title, signal);
    if (article?.meanings) {
      const likeliest = article.meanings.toSorted((a, b) => shared(b.text) - shared(a.text)).slice(0, 2);
      if (title === first) queue.unshift(...likeliest.map((meaning) => meaning.title));
    } else if (article?.passages.length) articles.push(article);
  }

  const fit = ({ title, passages }: Article): number =>
    passages.reduce((most, { terms }) => Math.max(most, coverage(wanted, terms)), 0) +
    coverage(
      [...known],
      new Set(passages.flatMap(({ terms }) => [...terms].filter((term) => known.has(term)))),
    ) +
    (QUALIFIER.test(title) ? QUALIFIER_FITS * qualifierFits(title) : PLAIN_TITLE);
  return articles.length < 2
    ? articles[0]
    : articles.map((article) => ({ article, fit: fit(article) })).sort((a, b) => b.fit - a.fit)[0]!.article;
}
