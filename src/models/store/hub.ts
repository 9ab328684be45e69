import { MaieuticError } from '../../core/errors.js';
import { pause } from '../../system/pause.js';
import { retryAfter } from '../../system/retry-after.js';

/** Files of one commit on the model hub. */
export interface HubModel {
  /** `owner/repo`, perhaps with `:variant`. */
  readonly name: string;
  readonly revision: string;
  /** Names the prepared form. Change it whenever the preparation's output changes. */
  readonly format: string;
  readonly files: readonly HubFile[];
  /** Large files that are converted as they arrive, after `files`, and the one file that they are known to give. */
  readonly streamed?: {
    readonly files: readonly HubFile[];
    readonly result: { readonly path: string; readonly size: number; readonly sha256: string };
  };
}

/** The hub publishes SHA-256 for large files, and only Git's blob hash for small ones. */
export type HubFile = { readonly path: string; readonly size: number } & (
  { readonly sha256: string } | { readonly gitSha1: string }
);

export interface HubRequest {
  readonly headers?: Record<string, string>;
  /** Hears that the request waits for a rate limit. With nobody to tell, it waits for a minute at most. */
  readonly onRateLimit?: () => void;
}

const PUBLIC_HUB = 'https://huggingface.co';
/** The hub counts requests in windows of this length. */
const WINDOW_MS = 5 * 60_000;
const LONGEST_SILENCE_MS = 60_000;
const FIRST_WAIT_MS = 1000;
const MAX_PAUSES = 5;

export const hubAddress = (): string => (process.env.HF_ENDPOINT || PUBLIC_HUB).replace(/\/+$/, '');

export const totalSize = (files: readonly HubFile[]): number =>
  files.reduce((sum, { size }) => sum + size, 0);

export const downloadSize = ({ files, streamed }: HubModel): number =>
  totalSize(files) + totalSize(streamed?.files ?? []);

export const repositoryOf = (name: string): string => name.replace(/:.*/, '');

/** A successful response about model `name`. Code `unreachable` marks a fault that may pass. */
export async function requestFromHub(
  name: string,
  path: string,
  { headers = {}, onRateLimit }: HubRequest,
  signal: AbortSignal,
): Promise<Response> {
  for (let pauses = 0; ; pauses++) {
    const response = await send(name, path, headers, signal);
    if (response.ok) return response;
    await response.body?.cancel();
    if (response.status !== 429) throw refusal(name, response.status);
    const wait = retryAfter(response.headers) ?? FIRST_WAIT_MS * 2 ** pauses;
    if (pauses === MAX_PAUSES || wait > (onRateLimit ? WINDOW_MS : LONGEST_SILENCE_MS))
      throw rateLimited(name, wait);
    onRateLimit?.();
    await pause(wait, signal);
  }
}

async function send(
  name: string,
  path: string,
  headers: Record<string, string>,
  signal: AbortSignal,
): Promise<Response> {
  const token = process.env.HF_TOKEN;
  try {
    // fetch drops the token when a redirect leaves the origin.
    return await fetch(`${hubAddress()}/${path}`, {
      headers: token ? { ...headers, authorization: `Bearer ${token}` } : headers,
      signal,
      ...(await proxyOptions()),
    });
  } catch (error) {
    signal.throwIfAborted();
    throw hubUnreachable(name, error);
  }
}

function rateLimited(name: string, wait: number): MaieuticError {
  const when = wait > 0 ? `in ${Math.ceil(wait / 1000)} s` : 'later';
  return new MaieuticError(
    'rate-limited',
    `${hubAddress()} takes no more requests for now (HTTP 429), so ${name} could not be fetched. Try again ${when}: ` +
      'what has arrived is kept. With a token in HF_TOKEN, the limit is your own and not that of your network.',
  );
}

function refusal(name: string, status: number): MaieuticError {
  if (![401, 403, 404].includes(status)) return hubUnreachable(name, new Error(`HTTP ${status}`));
  return new MaieuticError(
    'unknown-model',
    `${hubAddress()} does not offer ${name} (HTTP ${status}). Check the name. For a private or gated model, ` +
      'set HF_TOKEN to a token that may read it.',
  );
}

/** Node's `fetch` reads no proxy variable. In the editor, its own proxy settings take the place of these. */
async function proxyOptions(): Promise<object> {
  if (!Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name))) return {};
  const { EnvHttpProxyAgent } = await import('undici');
  return { dispatcher: new EnvHttpProxyAgent() };
}

export function hubUnreachable(name: string, error: unknown): MaieuticError {
  let root = error as NodeJS.ErrnoException;
  while (root.cause instanceof Error) root = root.cause;
  return new MaieuticError(
    'unreachable',
    `Could not download ${name} from ${hubAddress()} (${root.message || root.code}). ` +
      'Check the connection and any proxy, or set HF_ENDPOINT to a mirror, and try again: what has arrived is kept.',
    { cause: error },
  );
}
