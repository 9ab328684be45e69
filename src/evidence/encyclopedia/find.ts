import { triage } from '../../claims/triage.js';
import { REACH } from '../../language/grammar.js';
import { findReference } from '../../language/reference.js';
import { coverage, termsOf } from '../../language/terms.js';
import type { Article, Encyclopedia } from './article.js';
import { bestMeaning, withoutQualifier } from './meanings.js';
import type { LookupQuery } from './query.js';
import { keywordsOf, topicsOf, type Topic } from './topics.js';

const MOST_ARTICLES = 4;
const MOST_NAMES = 3;
/** As many as MediaWiki takes in one request. */
const MOST_TITLES = 50;
const MOST_HEADING_TITLES = 10;
const MOST_KEYWORDS = 5;

/** A topic, and the articles that it may mean, the likeliest first. */
interface Subject extends Topic {
  readonly titles: readonly string[];
}

/** The few articles that are most likely to settle a claim: one for each of its names, and then for its topics. */
export async function findArticles(
  query: LookupQuery,
  encyclopedia: Encyclopedia,
  signal: AbortSignal,
): Promise<Article[]> {
  const ofHeadings = query.headings.map((heading) => topicsOf(heading).slice(0, MOST_HEADING_TITLES / 2));
  const referents = referentsOf(query);
  const ofClaim = [
    ...referents,
    ...topicsOf(query.claim).flatMap((topic) => [...inFull(topic, query), topic]),
  ];
  const asked = [...new Set([...ofHeadings.flat(), ...ofClaim].map(({ title }) => title))].slice(
    0,
    MOST_TITLES,
  );
  const resolved = asked.length > 0 ? await encyclopedia.resolve(asked, signal) : [];
  const hits = referents.length > 0 ? [] : await search(query, encyclopedia, signal);

  /** A longer topic that has an article hides those within it. */
  const subjectsOf = async (topics: readonly Topic[]): Promise<Subject[]> => {
    const subjects: Subject[] = [];
    for (const topic of topics) {
      if (subjects.some(({ first, last }) => first <= topic.first && topic.last <= last)) continue;
      const others = [
        ...hits.filter((hit) => withoutQualifier(hit) === topic.title),
        ...((await encyclopedia.namesakes?.(topic.title, signal)) ?? []),
      ];
      const titles = [...new Set([resolved[asked.indexOf(topic.title)] ?? [], others].flat())];
      if (titles.length > 0) subjects.push({ ...topic, titles });
    }
    return subjects;
  };
  const own = await subjectsOf(ofClaim);
  const names = own.filter(({ isName }) => isName);
  const around = (await Promise.all(ofHeadings.map(subjectsOf))).flatMap((subjects) => subjects.slice(0, 1));
  const found = hits.map((title) => ({ titles: [title] }));
  const queue = [
    ...names.slice(0, MOST_NAMES - Math.min(around.length, 1)),
    ...around.slice(0, 1),
    ...found.slice(0, 1),
    ...around.slice(1),
    ...own.filter(({ isName }) => !isName).slice(0, 2),
    ...found.slice(1, MOST_ARTICLES),
    ...own,
  ];

  const articles: Article[] = [];
  const tried = new Set<string>();
  for (const { titles } of queue.slice(0, 3 * MOST_ARTICLES)) {
    if (articles.length === MOST_ARTICLES) break;
    if (titles.some((title) => tried.has(title))) continue;
    for (const title of titles) tried.add(title);
    const article = await bestMeaning(titles, query, encyclopedia, signal);
    // What one bearer of a name did would seem to refute what another did.
    const isNamesake = ({ title }: Article): boolean =>
      withoutQualifier(title) === withoutQualifier(article!.title);
    if (article && !articles.some(isNamesake)) articles.push(article);
  }
  return articles;
}

/**
 * "The statue" means one that the text has named, and any other statue's article would seem to refute it. So these are the
 * names of the public sentences before it, the nearest first. None for a claim that names its own subject.
 */
function referentsOf({ claim, before }: LookupQuery): Topic[] {
  if (!findReference(claim) || topicsOf(claim).some(({ isName }) => isName)) return [];
  return before.toReversed().flatMap((sentence, back) => {
    if (triage(sentence).kind !== 'general') return [];
    // Names of different sentences must not seem to lie within each other.
    const offset = (back + 1) * REACH;
    return topicsOf(sentence).flatMap((topic) =>
      topic.isName ? { ...topic, first: topic.first + offset, last: topic.last + offset } : [],
    );
  });
}

/** "Collins" means the "Michael Collins" of the sentences before. */
function inFull(topic: Topic, { before, headings }: LookupQuery): Topic[] {
  if (!topic.isName || topic.first !== topic.last) return [];
  const full = [...headings, ...before]
    .flatMap(topicsOf)
    .find(
      ({ title, isName }) => isName && /^\p{Lu}\S* \S+$/u.test(title) && title.endsWith(` ${topic.title}`),
    );
  return full ? [{ ...topic, title: full.title }] : [];
}

/** A search wants every keyword, and a false claim has some that the right article lacks. So it is tried with fewer. */
async function search(
  { claim }: LookupQuery,
  encyclopedia: Encyclopedia,
  signal: AbortSignal,
): Promise<string[]> {
  if (!encyclopedia.search) return [];
  const { names, nouns } = keywordsOf(claim);
  const keywords = [...names, ...nouns];
  const terms = new Set(termsOf(claim));
  const fit = (title: string): number => coverage(termsOf(withoutQualifier(title)), terms);
  const hits: string[] = [];
  for (const count of new Set([MOST_KEYWORDS, 2, 1].map((most) => Math.min(most, keywords.length)))) {
    if (count === 0 || hits.some((title) => fit(title) > 0)) break;
    const found = await encyclopedia.search(keywords.slice(0, count), signal);
    // Of a broad search, only a title that shares a word with the claim is worth reading.
    hits.push(...found.filter((title, rank) => fit(title) > 0 || (count > 2 && rank < 2)));
  }
  return [...new Set(hits)].sort((a, b) => fit(b) - fit(a));
}
