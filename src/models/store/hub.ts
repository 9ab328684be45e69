import { MaieuticError } from '../../core/errors.js';

/** Files of one commit on the model hub. */
export interface HubModel {
  /** `owner/repo`, perhaps with `:variant`. */
  readonly name: string;
  readonly revision: string;
  /** Names the prepared form. Change it whenever the preparation's output changes. */
  readonly format: string;
  readonly files: readonly HubFile[];
}

/** The hub publishes SHA-256 for large files, and only Git's blob hash for small ones. */
export type HubFile = { readonly path: string; readonly size: number } & (
  { readonly sha256: string } | { readonly gitSha1: string }
);

const PUBLIC_HUB = 'https://huggingface.co';

export const hubAddress = (): string => (process.env.HF_ENDPOINT || PUBLIC_HUB).replace(/\/+$/, '');

export const repositoryOf = (name: string): string => name.replace(/:.*/, '');

/** A successful response about model `name`. Code `unreachable` marks a fault that may pass. */
export async function requestFromHub(
  name: string,
  path: string,
  headers: Record<string, string>,
  signal: AbortSignal,
): Promise<Response> {
  const token = process.env.HF_TOKEN;
  let response: Response;
  try {
    // fetch drops the token when a redirect leaves the origin.
    response = await fetch(`${hubAddress()}/${path}`, {
      headers: token ? { ...headers, authorization: `Bearer ${token}` } : headers,
      signal,
      ...(await proxyOptions()),
    });
  } catch (error) {
    signal.throwIfAborted();
    throw hubUnreachable(name, error);
  }
  if (response.ok) return response;
  await response.body?.cancel();
  const { status } = response;
  if (![401, 403, 404].includes(status)) throw hubUnreachable(name, new Error(`HTTP ${status}`));
  throw new MaieuticError(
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
