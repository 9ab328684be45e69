import { MaieuticError } from '../../core/errors.js';

export interface LookupSettings {
  /** `wikipedia`, or addresses. They must come from the user, never from a project. */
  readonly addresses?: readonly string[];
  /** Absolute paths. Those of ZIM files are used. */
  readonly sources?: readonly string[];
  /** An email or web address by which a wiki's operators can reach the user. */
  readonly contact?: string;
  /** Whether answers are kept on disk. Default: true. */
  readonly cache?: boolean;
}

export const isZim = (path: string): boolean => /\.zim$/i.test(path);

export function lookupAddress(text: string): URL {
  if (text.toLowerCase() === 'wikipedia') return new URL('https://en.wikipedia.org/w/api.php');
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.username || url?.password)
    throw new MaieuticError('usage', 'The address of a lookup cannot hold a name or password.');
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new MaieuticError(
    'usage',
    `"${text}" is no lookup. Give "wikipedia", or the address of a MediaWiki's api.php or of a SearXNG server.`,
  );
}

/** It goes into a header, between brackets. */
export function whyNoContact(text: string): string | undefined {
  const isFit = /^[ -'*-[\]-~]{3,200}$/.test(text) && /\S@\S|https?:\/\/\S/.test(text);
  return isFit ? undefined : 'Give an email or web address as the contact, in ASCII and without brackets.';
}
