import { MaieuticError } from '../../core/errors.js';
import { hostedService, OPENAI } from './catalog.js';

/** Where requests go, and how. */
export interface Endpoint {
  readonly url: URL;
  readonly apiKey?: string;
  readonly timeoutSeconds: number;
  /** Carries requests to other machines. The editor gives its own, which applies its proxy settings. */
  readonly fetch?: typeof fetch;
}

export interface EndpointSettings {
  readonly baseUrl: string;
  readonly apiKey?: string;
  readonly timeoutSeconds?: number;
  readonly fetch?: typeof fetch;
}

export const DEFAULT_TIMEOUT_SECONDS = 300;

export function parseEndpoint(settings: EndpointSettings): Endpoint {
  const url = parseBaseUrl(settings.baseUrl);
  const ambientKey = hostedService(url) === OPENAI ? process.env.OPENAI_API_KEY : undefined;
  const apiKey = settings.apiKey?.trim() || ambientKey?.trim() || undefined;
  if (apiKey && !/^[!-~]+$/.test(apiKey)) {
    throw new MaieuticError(
      'bad-key',
      'The API key has a space, a line break or a character that is not ASCII in it. Copy it again.',
    );
  }
  const timeoutSeconds = settings.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  return { url, apiKey, timeoutSeconds, fetch: settings.fetch };
}

/** The messages do not repeat the address, which may hold a secret. */
export function parseBaseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new MaieuticError(
      'bad-address',
      'The base URL must start with http:// or https://, as in http://localhost:11434/v1.',
    );
  }
  if (url.username || url.password || url.search) {
    throw new MaieuticError(
      'bad-address',
      'The base URL must have no user name, password or query. Give the address alone, and the API key by itself.',
    );
  }
  const hosted = hostedService(url);
  const path = url.pathname.replace(/\/+$/, '') || (hosted ? new URL(hosted.baseUrl).pathname : '');
  return new URL(url.origin + path);
}

export const addressOf = (url: URL): string => url.href.replace(/\/$/, '');

/** `URL` has already turned every other spelling of these addresses into this one. */
export const isLoopback = (url: URL): boolean =>
  /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(url.hostname);

/** Ollama listens on this machine, but passes requests for its cloud models on to ollama.com. */
export const leavesMachine = (url: URL, model = ''): boolean => !isLoopback(url) || /[:-]cloud$/i.test(model);
