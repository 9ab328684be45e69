import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { Agent, fetch, type Dispatcher, type Response } from 'undici';
import { MaieuticError } from '../../core/errors.js';
import { untilAborted } from '../../core/until-aborted.js';
import { pause } from '../pause.js';
import { Turns } from '../turns.js';
import { isPublicAddress, privateAddress, publicLookup, type Resolve } from './addresses.js';
import { guardedAgent } from './guarded-agent.js';

export interface FetcherOptions {
  /** Hosts that may be private, as `name` or `name:port`. They must come from the user, never from a document. */
  readonly allowedHosts?: readonly string[];
  /** In place of the environment's. The allowed hosts are asked directly. */
  readonly proxy?: string;
  readonly userAgent?: string;
  /** After unpacking. */
  readonly mostBytes?: number;
  /** For each request, with its body. */
  readonly timeoutSeconds?: number;
  /** The least time between the end of one request to a host and the start of the next. */
  readonly gapMilliseconds?: (host: string) => number;
  readonly resolve?: Resolve;
}

export interface Fetched {
  /** After redirects. */
  readonly url: string;
  readonly status: number;
  readonly headers: Headers;
  readonly bytes: Uint8Array;
}

const MOST_REDIRECTS = 8;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/**
 * Gets addresses that a stranger may have written. It sends no cookies or keys, and asks each host one thing at a time.
 * It has its own connections, since the editor replaces the agent of `node:http` and would drop the guard.
 */
export class Fetcher {
  private readonly guarded: Dispatcher;
  private readonly open = new Agent();
  private readonly hosts = new Map<string, { readonly turns: Turns; freeAt: number }>();

  constructor(private readonly options: FetcherOptions = {}) {
    const { resolve = (host) => lookup(host, { all: true }) } = options;
    this.guarded = guardedAgent(publicLookup(resolve), options.proxy);
  }

  /**
   * Resolves for any status. Rejects with the signal's reason, or with a MaieuticError whose code is `bad-address`,
   * `private-address`, `too-large`, `timeout`, `too-many-redirects` or `unreachable`.
   */
  async get(address: string, signal: AbortSignal, accept = '*/*'): Promise<Fetched> {
    let url = webAddress(address);
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const fetched = await this.inTurn(url, accept, signal);
      const location = REDIRECTS.has(fetched.status) && fetched.headers.get('location');
      if (!location) return fetched;
      url = webAddress(location, url);
    }
    throw new MaieuticError('too-many-redirects', `It redirects more than ${MOST_REDIRECTS} times.`);
  }

  private inTurn(url: URL, accept: string, signal: AbortSignal): Promise<Fetched> {
    const host = this.hosts.get(url.hostname) ?? { turns: new Turns(), freeAt: 0 };
    this.hosts.set(url.hostname, host);
    const turn = host.turns.take(async () => {
      await pause(Math.max(0, host.freeAt - performance.now()), signal);
      try {
        return await this.request(url, accept, signal);
      } finally {
        host.freeAt = performance.now() + (this.options.gapMilliseconds?.(url.hostname) ?? 500);
      }
    });
    return untilAborted(turn, signal);
  }

  private async request(url: URL, accept: string, signal: AbortSignal): Promise<Fetched> {
    const { allowedHosts = [], userAgent = 'Maieutic', timeoutSeconds = 20, mostBytes = 20e6 } = this.options;
    const withPort = `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`;
    const isAllowed = allowedHosts.some((host) => [url.hostname, withPort].includes(host.toLowerCase()));
    // A socket looks up only names.
    const literal = url.hostname.replace(/^\[|\]$/g, '');
    if (!isAllowed && isIP(literal) && !isPublicAddress(literal)) throw privateAddress(url.hostname);
    const deadline = AbortSignal.timeout(timeoutSeconds * 1000);
    try {
      const response = await fetch(url, {
        dispatcher: isAllowed ? this.open : this.guarded,
        redirect: 'manual',
        headers: { accept, 'user-agent': userAgent },
        signal: AbortSignal.any([signal, deadline]),
      });
      const { status, headers } = response;
      return {
        url: url.href,
        status,
        headers: new Headers([...headers]),
        bytes: await bodyOf(response, mostBytes),
      };
    } catch (error) {
      signal.throwIfAborted();
      if (deadline.aborted)
        throw new MaieuticError('timeout', `${url.host} did not answer within ${timeoutSeconds} seconds.`);
      const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      if (cause instanceof MaieuticError) throw cause;
      throw new MaieuticError(
        'unreachable',
        `${url.host} cannot be reached (${cause.code ?? cause.message}).`,
        { cause },
      );
    }
  }
}

function webAddress(address: string, base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new MaieuticError('bad-address', 'Only HTTP and HTTPS addresses are fetched.');
  if (url.username || url.password)
    throw new MaieuticError('bad-address', 'An address with a name or password in it is not fetched.');
  url.hash = '';
  return url;
}

async function bodyOf({ body }: Response, mostBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > mostBytes) throw new MaieuticError('too-large', `It is larger than ${mostBytes / 1e6} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
