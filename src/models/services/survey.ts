import { z } from 'zod';
import { hostedService, OLLAMA, SERVERS_BY_OWNER, UNKNOWN_SERVER, type Service } from './catalog.js';
import { addressOf, leavesMachine, parseBaseUrl, type Endpoint } from './endpoint.js';
import { isFault, ServiceFault } from './service-fault.js';
import { Transport } from './transport.js';

export interface Survey {
  readonly service: Service;
  /** The base URL, with `/v1` added if the API turned out to be there. */
  readonly address: string;
  readonly models: readonly ServedModel[];
  /** It would not say what it is, or list its models, without a key. */
  readonly needsKey?: true;
}

export interface ServedModel {
  readonly name: string;
  readonly remote: boolean;
}

const LIST_TIMEOUT_SECONDS = 10;
const NOT_FOR_CHAT = /embed|rerank|whisper|\btts\b|dall-e|moderation|transcribe|gpt-image/i;

const modelList = z.object({
  data: z
    .array(z.object({ id: z.string(), owned_by: z.string().nullish(), shutdown_date: z.string().nullish() }))
    .nullable(),
});
const ollamaTags = z.object({
  models: z.array(z.object({ name: z.string(), remote_host: z.string().nullish() })),
});

/** Asks a server what it is and which chat models it has. Sends none of the user's text. */
export async function surveyServer(endpoint: Endpoint, signal: AbortSignal): Promise<Survey> {
  const { url } = endpoint;
  const hosted = hostedService(url);
  const timeoutSeconds = Math.min(endpoint.timeoutSeconds, LIST_TIMEOUT_SECONDS);
  const transport = new Transport({ ...endpoint, timeoutSeconds });
  const listAt = async (address: string): Promise<{ address: string } & z.infer<typeof modelList>> => ({
    address,
    ...(await transport.get(`${address}/models${hosted?.modelList?.query ?? ''}`, modelList, signal)),
  });
  const { address, data } = await listAt(addressOf(url)).catch((error: unknown) => {
    if (url.pathname !== '/' || !(error instanceof ServiceFault) || error.code === 'timeout') throw error;
    return listAt(`${url.origin}/v1`);
  });
  const listed = data ?? [];

  const known = hosted ?? SERVERS_BY_OWNER.get(listed[0]?.owned_by ?? '');
  // Every name on Ollama has a tag.
  const tags =
    !known && listed.every(({ id }) => id.includes(':'))
      ? await transport.get(ollamaUrl(address, 'tags'), ollamaTags, signal).catch(() => undefined)
      : undefined;
  signal.throwIfAborted();

  const passedOn = new Set(tags?.models.filter((model) => model.remote_host).map(({ name }) => name));
  const models = listed
    .filter(
      ({ id, shutdown_date }) =>
        (listed.length === 1 || !NOT_FOR_CHAT.test(id)) && !(Date.parse(shutdown_date ?? '') <= Date.now()),
    )
    .map(({ id }) => ({ name: id, remote: leavesMachine(url, id) || passedOn.has(id) }));
  return { service: known ?? (tags ? OLLAMA : UNKNOWN_SERVER), address, models };
}

/** The servers that answer at `addresses`. No key is sent. */
export async function discoverServers(addresses: readonly string[], signal: AbortSignal): Promise<Survey[]> {
  const discover = async (address: string): Promise<Survey> => {
    const url = parseBaseUrl(address);
    return surveyServer({ url, timeoutSeconds: 2 }, signal).catch((error: unknown) => {
      if (!isFault(error, 'bad-key')) throw error;
      return { service: UNKNOWN_SERVER, address: addressOf(url), models: [], needsKey: true };
    });
  };
  const surveys = await Promise.allSettled(addresses.map(discover));
  signal.throwIfAborted();
  return surveys.flatMap((survey) => (survey.status === 'fulfilled' ? [survey.value] : []));
}

/** Ollama's own API lies beside `/v1`. */
export const ollamaUrl = (address: string, name: string): string => new URL(`api/${name}`, address).href;
