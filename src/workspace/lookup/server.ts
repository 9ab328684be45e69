import type { ZodType } from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import { describeFailure, MaieuticError } from '../../core/errors.js';
import { untilAborted } from '../../core/until-aborted.js';
import { pause } from '../../system/pause.js';
import { retryAfter } from '../../system/retry-after.js';
import { Turns } from '../../system/turns.js';
import { Fetcher, type Fetched } from '../../system/web/fetcher.js';

const MINUTE = 60_000;
const ATTEMPTS = 3;
const DEFAULT_WAIT = 5000;
const WIKIMEDIA =
  /(?:^|\.)(?:wik(?:ipedia|imedia|tionary|ibooks|inews|iquote|isource|iversity|ivoyage|idata)|mediawiki)\.org$/;

/** Wikimedia allows a client that names no contact far fewer. */
export function requestsPerMinute({ hostname }: URL, contact: string | undefined): number {
  if (!WIKIMEDIA.test(hostname)) return Infinity;
  return contact ? 200 : 10;
}

export function userAgent(contact?: string): string {
  return `${manifest.displayName}/${manifest.version}${contact ? ` (${contact})` : ''}`;
}

/** A JSON service that the user chose. It gets one request at a time, and is left alone for as long as it asks. */
export class LookupServer {
  private readonly fetcher: Fetcher;
  private readonly turns = new Turns();
  private sent: number[] = [];
  private quietUntil = 0;

  constructor(
    readonly url: URL,
    contact: string | undefined,
    /** What the address should be, as a sentence. */
    private readonly remedy: string,
    private readonly perMinute = requestsPerMinute(url, contact),
  ) {
    const allowedHosts = [`${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`];
    this.fetcher = new Fetcher({ allowedHosts, userAgent: userAgent(contact), gapMilliseconds: () => 0 });
  }

  async ask<T>(parameters: Record<string, string>, reply: ZodType<T>, signal: AbortSignal): Promise<T> {
    const address = new URL(this.url);
    for (const [name, value] of Object.entries(parameters)) address.searchParams.set(name, value);
    const { status, bytes } = await untilAborted(
      this.turns.take(() => this.send(address.href, signal)),
      signal,
    );
    if (status >= 500) throw this.failure(`It answered with status ${status}. Try again later.`);
    if (status !== 200) throw this.failure(`It answered with status ${status}. ${this.remedy}`);
    try {
      return reply.parse(JSON.parse(new TextDecoder().decode(bytes)));
    } catch {
      throw this.failure(`Its answer is not what was expected. ${this.remedy}`);
    }
  }

  failure(cause: string): MaieuticError {
    return new MaieuticError(
      'lookup-failed',
      `The lookup at ${this.url.host} failed, so the claim was not checked. ${cause}`,
    );
  }

  private async send(address: string, signal: AbortSignal): Promise<Fetched> {
    for (let attempt = 0; attempt < ATTEMPTS && this.quietUntil - Date.now() <= MINUTE; attempt++) {
      this.sent = this.sent.filter((time) => time > Date.now() - MINUTE);
      const freeAt = this.sent.length >= this.perMinute ? this.sent[0]! + MINUTE : 0;
      await pause(Math.max(0, Math.max(freeAt, this.quietUntil) - Date.now()), signal);
      this.sent.push(Date.now());
      const fetched = await this.fetcher.get(address, signal, 'application/json').catch((error) => {
        signal.throwIfAborted();
        throw this.failure(`${describeFailure(error).message} Check the connection, or turn the lookup off.`);
      });
      const wait = retryAfter(fetched.headers);
      if (fetched.status !== 429 && (fetched.status !== 503 || wait === undefined)) return fetched;
      this.quietUntil = Date.now() + (wait ?? DEFAULT_WAIT);
    }
    throw this.failure('It asks for fewer requests. Try again later, and set a contact if you have not.');
  }
}
