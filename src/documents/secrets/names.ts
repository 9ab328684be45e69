import { wordsOf } from '../../language/terms.js';
import { wordSet } from '../../language/word-set.js';

/** `certain`: any text under the name is hidden. `possible`: only text that looks made up, as under `stripeKey`. */
export type Secrecy = 'certain' | 'possible';

/** Every name that has a secrecy holds one of these, so a search for them finds all such names. */
export const NAME_HINT = /pass|pwd?|secret|token|key|cred|auth|dsn|salt|pepper|sig|cookie|pat(?![a-z])/gi;

const SECRET =
  /(?:pass(?:word|wd|phrase|code)|secret|credential|(?:api|access|private|secret)key)s?$|^(?:pwd|creds|dsn)$/;
/** Secrets only as a name's last word: `passThrough` and `tokenLimit` are none. */
const SECRET_AT_END = /^(?:(?:db|user|admin)?(?:pass|pw)|\w*token|authorization|salt|pepper)$/;
const KINDS_OF_KEY = wordSet(
  'access account admin aes api app auth cipher client consumer crypto decryption deploy encrypt encryption hmac jwt licence license master private service shared sign signing ssh subscription',
);
const MAYBE_SECRET = wordSet('auth cookie key keys pass pat sig signature token tokens');
/** A name that ends in one of these says something about a secret, and does not hold it. */
const ABOUT = wordSet(
  'algorithm description dir encoding endpoint env error field file format header label length message method mode name param path pattern placeholder policy prefix prompt provider regex scheme store text type uri url var',
);

export function secrecyOf(name: string): Secrecy | undefined {
  const words = wordsOf(name.replace(/\d+/g, ' '));
  const last = words.at(-1) ?? '';
  const isSecret = (word: string, at: number): boolean =>
    SECRET.test(word) || (/^keys?$/.test(word) && KINDS_OF_KEY.has(words[at - 1] ?? ''));
  if (words.some(isSecret)) return ABOUT.has(last) ? 'possible' : 'certain';
  if (SECRET_AT_END.test(last)) return 'certain';
  return words.some((word) => MAYBE_SECRET.has(word)) ? 'possible' : undefined;
}

/** One run of letters and digits that is no word, path, address or quantity. */
export function looksMadeUp(value: string): boolean {
  if (!/^[^\s/.~][^\s]{6,}$/.test(value) || /:\/\/|\.[a-z]{2,4}$|^[\d.]+[a-z]{1,7}$/i.test(value))
    return false;
  return /\d/.test(value) && /[a-z]/i.test(value);
}
