import { stemmer } from 'stemmer';

/** The stems of the words that carry a text's content. Identifiers count as their words. */
export function termsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !FUNCTION_WORDS.has(word))
    .map(stemmer);
}

/** In lower case: `maxHTTPRetries` and `max_http_retries` both give max, http, retries. C# is not C. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, ' ');
  return spaced.toLowerCase().match(/[cf](?:#|\+\+)|\p{L}[\p{L}\p{N}]*|\p{N}+(?:[.,]\p{N}+)*/gu) ?? [];
}

/** The share of `wanted` that is among `present`; 1 where nothing is wanted. */
export function coverage(wanted: readonly string[], present: ReadonlySet<string>): number {
  return wanted.length === 0 ? 1 : wanted.filter((term) => present.has(term)).length / wanted.length;
}

const FUNCTION_WORDS = new Set(
  `a about after all also an and any are as at be been before being both but by can could did do does each for
  from had has have he her here him his how however i if in into is it its just may might more most must no nor
  not of on one only or other our out over s shall she should so some such t than that the their them then there
  these they this those through to too until up us very was we were what when where which while who whom whose
  will with would you your`.split(/\s+/),
);
