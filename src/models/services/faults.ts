import { hostname } from 'node:os';
import { z } from 'zod';
import { retryAfter } from '../../system/retry-after.js';
import { addressOf, isLoopback, type Endpoint } from './endpoint.js';
import { quote, ServiceFault } from './service-fault.js';

export interface Rejection {
  readonly status: number;
  readonly headers: Headers;
  /** Parsed if it was JSON. */
  readonly body: unknown;
}

const CHOOSE = '"Maieutic: Choose Model"';
const KEY_REMEDY = `In the terminal, set MAIEUTIC_API_KEY; in the editor, run ${CHOOSE}.`;

const NO_QUOTA = /insufficient_quota|credit.balance|(usage|spend)_limit_exceeded/i;
const BAD_KEY = /invalid_api_key|api key not valid|valid api key/i;
const DATA_POLICY = /no endpoints .*data policy/i;
const OVERFLOW = /context.(length|size|window)|prompt is too long|exceeds the maximum number of tokens/i;
const UNKNOWN_MODEL =
  /model_not_found|DeploymentNotFound|decommissioned|not a valid model|(unknown|invalid) model|\bmodel\b.*(not found|not exist)|^not_found_error.*model/i;

/** What an HTTP error means, whichever service worded it. */
export function rejectionFault({ status, headers, body }: Rejection, endpoint: Endpoint): ServiceFault {
  const error = readError(body);
  const facts = `${error.type ?? ''} ${error.code ?? ''} ${error.message}`;
  const who = addressOf(endpoint.url);
  const said = `HTTP ${status}${error.message ? `: ${quote(error.message)}` : ''}`;
  const complaint = `${error.param ?? ''} ${error.message}`;

  if (status >= 300 && status < 400) return redirectFault(headers, endpoint);
  if (status === 407) return proxyFault(endpoint);
  if (status === 402 || NO_QUOTA.test(facts)) {
    const remedy = 'Add credit or raise the spending limit, or choose another model.';
    return new ServiceFault('no-quota', `The account at ${who} has no quota left (${said}). ${remedy}`);
  }
  if (status === 401 || BAD_KEY.test(facts)) {
    // Its own words are left out: some services repeat part of the key.
    const cause = endpoint.apiKey ? 'did not accept the API key' : 'needs an API key';
    return new ServiceFault('bad-key', `${who} ${cause} (HTTP ${status}). ${KEY_REMEDY}`);
  }
  if (DATA_POLICY.test(facts)) {
    return new ServiceFault(
      'data-policy',
      `${who} has no provider of this model that may see your text (${said}). Maieutic asks for providers that do ` +
        "not keep or train on prompts, and your account's privacy settings may rule out more. Choose another model.",
    );
  }
  if ([429, 503, 529].includes(status)) {
    const retryAfterMs = requestedWait(headers, error.message);
    const when = retryAfterMs ? `in ${Math.ceil(retryAfterMs / 1000)} s` : 'later';
    const [code, cause] =
      status === 429
        ? ['rate-limited', 'has reached its rate limit']
        : ['unavailable', 'is busy or starting'];
    const message = `${who} ${cause} (${said}). Try again ${when}, or lower the concurrency.`;
    return new ServiceFault(code, message, { retry: 'busy', retryAfterMs });
  }
  if (status === 413 || OVERFLOW.test(facts)) {
    const remedy = 'Shorten the claim, or give the model a context of 4,096 tokens or more.';
    return new ServiceFault('context-overflow', `The request is too long for ${who} (${said}). ${remedy}`);
  }
  if (error.code === 'content_filter') {
    return new ServiceFault('filtered', `${who} filtered the request (${said}). Choose another model.`);
  }
  if (UNKNOWN_MODEL.test(facts) && (error.param || 'model') === 'model') {
    const remedy = `Name one that it serves, with --model or ${CHOOSE}.`;
    return new ServiceFault('unknown-model', `${who} does not have this model (${said}). ${remedy}`);
  }
  if (status === 403) {
    const remedy = `Check that the key may use this model. ${KEY_REMEDY}`;
    return new ServiceFault('forbidden', `${who} refused access (${said}). ${remedy}`, { complaint });
  }
  if (status === 404 || status === 405) {
    const remedy = "Check the model's name and the base URL, which usually ends in /v1.";
    return new ServiceFault('not-found', `${who} does not serve this request (${said}). ${remedy}`);
  }
  if (status === 408 || status >= 500) {
    const remedy = "Try again, or look in the server's log.";
    return new ServiceFault('server-error', `${who} failed (${said}). ${remedy}`, { retry: 'passing' });
  }
  const message = `${who} rejected the request (${said}). Check that this is a chat model, or choose another.`;
  return new ServiceFault('rejected', message, { complaint });
}

/** For a request that got no whole reply. */
export function networkFault(error: unknown, endpoint: Endpoint): ServiceFault {
  const causes: NodeJS.ErrnoException[] = [];
  for (let cause = error; cause instanceof Error; cause = cause.cause) causes.push(cause);
  const facts = causes.map(({ code, message }) => `${code} ${message}`).join(' ');
  const deepest = causes.at(-1);
  const reason = quote(deepest?.message || deepest?.code || 'no reason given');

  if (/proxy.*\b407\b/i.test(facts)) return proxyFault(endpoint);
  if (/ECONNRESET|EPIPE|UND_ERR_(SOCKET|RES_)|HPE_|HTTPParser|terminated/.test(facts)) {
    return malformedFault(`the reply was cut off: ${reason}`, endpoint);
  }
  const remedy = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(facts)
    ? 'Its certificate is not trusted: name the authority in NODE_EXTRA_CA_CERTS.'
    : isLoopback(endpoint.url)
      ? `That address means the machine "${hostname()}", where Maieutic runs. Start the server there, or correct the base URL.`
      : 'Check the base URL, the network and any proxy.';
  return new ServiceFault('unreachable', `Could not reach ${addressOf(endpoint.url)} (${reason}). ${remedy}`);
}

export function malformedFault(problem: string, endpoint: Endpoint): ServiceFault {
  return new ServiceFault(
    'malformed-reply',
    `${addressOf(endpoint.url)} sent a reply that cannot be used (${problem}). ` +
      'Check that the base URL is that of an OpenAI-compatible API, and try again.',
    { retry: 'passing' },
  );
}

function proxyFault({ url }: Endpoint): ServiceFault {
  return new ServiceFault(
    'proxy',
    `The proxy on the way to ${addressOf(url)} wants a user name and password (HTTP 407). ` +
      "Put them in HTTPS_PROXY, or in the editor's http.proxy setting.",
  );
}

/** Following one would send the user's text, and perhaps the key, to an address that they did not choose. */
function redirectFault(headers: Headers, { url }: Endpoint): ServiceFault {
  const location = headers.get('location') ?? '';
  const target = URL.canParse(location, url.href) ? new URL(location, url).origin : 'another address';
  return new ServiceFault(
    'redirected',
    `${addressOf(url)} redirects to ${target}, and redirects are not followed. If you trust that address, make it the base URL.`,
  );
}

const lenientText = z.string().optional().catch(undefined);
const errorFields = z.object({
  message: z.string().catch(''),
  type: lenientText,
  code: lenientText,
  param: lenientText,
});

/** Gemini wraps the error in an array, LM Studio and Ollama send a string, and old vLLM has no wrapper. */
function readError(body: unknown): z.infer<typeof errorFields> {
  const outer = (Array.isArray(body) ? body[0] : body) as { error?: unknown; detail?: unknown } | undefined;
  const error = outer?.error ?? (outer?.detail ? JSON.stringify(outer.detail) : outer);
  const fields = errorFields.safeParse(error).data ?? { message: typeof error === 'string' ? error : '' };
  return { ...fields, message: fields.message.slice(0, 2000) };
}

function requestedWait(headers: Headers, message: string): number | undefined {
  // Gemini says it in words only.
  const seconds = /retry in (\d+(?:\.\d+)?)s/i.exec(message)?.[1];
  return retryAfter(headers) ?? (seconds ? Number(seconds) * 1000 : undefined);
}
