import { EnvHttpProxyAgent, Agent, request, type Dispatcher } from 'undici';
import { hostedService } from './catalog.js';
import { isLoopback, type Endpoint } from './endpoint.js';

const MAX_REPLY_BYTES = 32 * 2 ** 20;
/** A shorter key is a placeholder such as "ollama", and may be a word of an honest answer. */
const SHORTEST_REAL_KEY = 12;

/**
 * The `fetch` that the `openai` client is given. It sets every header itself, since the client adds some from
 * `OPENAI_*` variables whatever the address. It follows no redirect, and strikes the key out of replies.
 */
export function guardedFetch(endpoint: Endpoint): typeof fetch {
  const { url, apiKey } = endpoint;
  const send = (!isLoopback(url) && endpoint.fetch) || patientFetch(url);
  return async (input, { method, body, signal } = {}) => {
    const headers = headersFor(endpoint, method);
    const response = await send(input, { method, body, signal, headers, redirect: 'manual' }).catch(
      (cause) => {
        // The client takes any AbortError for a timeout and drops it, but a proxy's refusal is one too.
        throw new Error('No reply', { cause });
      },
    );
    const text = await response.text();
    const strike = apiKey && (!response.ok || apiKey.length >= SHORTEST_REAL_KEY);
    return new Response((strike ? text.replaceAll(apiKey, '***') : text) || null, response);
  };
}

function headersFor({ url, apiKey }: Endpoint, method: string | undefined): Record<string, string> {
  const list = method === 'GET' ? hostedService(url)?.modelList : undefined;
  return {
    accept: 'application/json',
    'content-type': 'application/json',
    'user-agent': 'maieutic',
    ...list?.headers,
    ...(apiKey && (list ? { [list.keyHeader]: apiKey } : { authorization: `Bearer ${apiKey}` })),
  };
}

/** Node's own `fetch` gives up after five minutes, reads no proxy variable and hides a 407. */
function patientFetch(url: URL): typeof fetch {
  const limits = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_REPLY_BYTES };
  const dispatcher = isLoopback(url) ? new Agent(limits) : new EnvHttpProxyAgent(limits);
  return async (input, { method, body, signal, headers } = {}) => {
    const reply = await request(String(input), {
      dispatcher,
      method: method as Dispatcher.HttpMethod,
      headers: headers as Record<string, string>,
      body: body as string | undefined,
      signal,
    });
    return new Response((await reply.body.text()) || null, {
      status: reply.statusCode,
      headers: reply.headers as Record<string, string>,
    });
  };
}
