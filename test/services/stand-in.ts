import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { statementIn, whaleBelief, whaleReply } from '../fakes.js';

export interface Received {
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  readonly body: any;
}

export interface Sent {
  readonly status?: number;
  readonly headers?: Record<string, string>;
  /** A string is sent as it is. */
  readonly body?: unknown;
}

/** Returning nothing leaves the response to the handler. */
export type Handler = (request: Received, response: ServerResponse) => Sent | void | Promise<Sent | void>;

export interface StandIn {
  readonly origin: string;
  readonly baseUrl: string;
  readonly posts: Received[];
  readonly gets: Received[];
  /** Delivers here whatever is addressed to a hosted service. */
  readonly fetch: typeof fetch;
  close(): Promise<void>;
}

/** A model service on a loopback port. `documents` are what it serves to GET, by path; one may be a handler. */
export async function startStandIn(
  handle: Handler,
  documents: Record<string, unknown> = {},
): Promise<StandIn> {
  const posts: Received[] = [];
  const gets: Received[] = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => '');
    const received = {
      path: request.url!,
      headers: request.headers,
      body: raw ? JSON.parse(raw) : undefined,
    };
    (raw ? posts : gets).push(received);
    const document = documents[received.path.replace(/\?.*/, '')];
    const read = typeof document === 'function' ? (document as Handler) : () => found(document);
    const sent = await (raw ? handle : read)(received, response);
    if (!sent) return;
    response.writeHead(sent.status ?? 200, { 'content-type': 'application/json', ...sent.headers });
    response.end(typeof sent.body === 'string' ? sent.body : JSON.stringify(sent.body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    baseUrl: `${origin}/v1`,
    posts,
    gets,
    fetch: (url, init) => fetch(String(url).replace(new URL(String(url)).origin, origin), init),
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

const found = (body: unknown): Sent => ({ status: body ? 200 : 404, body });

/** The model list of a server that shows it only with `key`, as vLLM and LM Studio do. */
export function lockedModelList(key: string, owner: string, ...names: string[]) {
  return {
    '/v1/models': ({ headers }: Received): Sent =>
      headers.authorization === `Bearer ${key}`
        ? found(modelList(owner, ...names)['/v1/models'])
        : failure(401, 'Unauthorized'),
  };
}

export function modelList(owner: string, ...names: string[]) {
  return { '/v1/models': { data: names.map((id) => ({ id, owned_by: owner })) } };
}

/** One position of a reply, from each candidate's probability. The first is the one chosen. */
export function position(probabilities: Record<string, number>) {
  const top = Object.entries(probabilities).map(([token, p]) => ({ token, logprob: Math.log(p) }));
  return { ...top[0]!, top_logprobs: top };
}

export function completion(content: string | null, choice: object = {}): Sent {
  return {
    body: {
      choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop', ...choice }],
      usage: { prompt_tokens: 100, completion_tokens: 2 },
    },
  };
}

export const failure = (status: number, error: unknown, headers?: Sent['headers']): Sent => ({
  status,
  headers,
  body: { error },
});

/** Answers our prompts as a model that knows that whales are mammals. */
export function whaleService({ body }: Received, belief = whaleBelief, reply = whaleReply): Sent {
  const instruction: string = body.messages[0].content;
  const input: string = body.messages.at(-1).content;
  if (!instruction.includes('is True or False')) return completion(reply(instruction, input));
  const p = belief(statementIn(input));
  const label = p > 0.5 ? 'True' : 'False';
  if (instruction.includes('confidence')) return completion(`${label}, 98%`);
  const first = position(p > 0.5 ? { True: p, False: 1 - p } : { False: 1 - p, True: p });
  return completion(label, body.logprobs ? { logprobs: { content: [first] } } : {});
}
