import type { LanguageModel } from '../../core/ports.js';
import { SharedJobs } from '../../system/shared-jobs.js';
import type { Identified } from '../cache/identified.js';
import { hostedService } from './catalog.js';
import { CHAT_FORMAT } from './chat-model.js';
import type { Connected } from './connect.js';
import { addressOf, leavesMachine, parseEndpoint, type EndpointSettings } from './endpoint.js';

export interface ServiceSettings extends EndpointSettings {
  readonly model?: string;
  readonly concurrency?: number;
}

/**
 * A model behind an OpenAI-compatible API. Nothing is imported or sent before the first request. Without
 * `model`, its `name` is the server's address until that request has found out which model is there.
 */
export function createServiceModel(settings: ServiceSettings): Identified<LanguageModel> {
  const endpoint = parseEndpoint(settings);
  const address = addressOf(endpoint.url);
  const named = settings.model || hostedService(endpoint.url)?.defaultModel;
  const connecting = new SharedJobs<Connected>();
  let connected: Connected | undefined;

  const start = async (signal: AbortSignal): Promise<Connected> =>
    (await import('./connect.js')).connect(endpoint, named, settings.concurrency, signal);
  const model = async (signal: AbortSignal): Promise<Connected> =>
    (connected ??= await connecting.join(address, start, signal));

  return {
    get name() {
      return named ?? connected?.name ?? address;
    },
    remote: leavesMachine(endpoint.url, named),
    identity: async (signal) => `${CHAT_FORMAT} ${address} ${named ?? (await model(signal)).name}`,
    write: async (request, signal) => (await model(signal)).write(request, signal),
    judge: async (prompt, signal) => (await model(signal)).judge(prompt, signal),
    likelihood: async (prompt, text, signal) => (await model(signal)).likelihood(prompt, text, signal),
  };
}
