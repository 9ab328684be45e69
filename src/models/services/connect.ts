import { MaieuticError } from '../../core/errors.js';
import type { LanguageModel } from '../../core/ports.js';
import { hostedService, UNKNOWN_SERVER } from './catalog.js';
import { chatModel } from './chat-model.js';
import { addressOf, leavesMachine, type Endpoint } from './endpoint.js';
import { likelihoodOf } from './likelihood.js';
import { serviceChat } from './service-chat.js';
import { isFault, quote, ServiceFault } from './service-fault.js';
import { surveyServer, type Survey } from './survey.js';
import { Transport } from './transport.js';

export type Connected = Omit<LanguageModel, 'remote'>;

/** Finds out what is at `endpoint` and, unless `named`, which model to ask. */
export async function connect(
  endpoint: Endpoint,
  named: string | undefined,
  concurrency: number | undefined,
  signal: AbortSignal,
): Promise<Connected> {
  const survey = await surveyIfUseful(endpoint, named, signal);
  const model = named ?? onlyModel(survey, endpoint);
  // Ollama ignores case in a name.
  const spellings = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const served = survey.models.find(({ name }) => spellings.includes(name.toLowerCase()));
  if (served?.remote && !leavesMachine(endpoint.url, named)) {
    throw new MaieuticError(
      'cloud-model',
      `Ollama passes requests for ${quote(model)} on to its cloud, so text would leave this machine. ` +
        'To allow that, name the model with --model, by a name that ends in "cloud" (`ollama cp` gives it one).',
    );
  }
  const { service, address } = survey;
  const connection = { transport: new Transport(endpoint, concurrency), service, address, model };
  return {
    name: model,
    ...chatModel(serviceChat(connection), !service.without?.includes('logprobs')),
    likelihood: (prompt, text, signal) => likelihoodOf(connection, prompt, text, signal),
  };
}

async function surveyIfUseful(
  endpoint: Endpoint,
  named: string | undefined,
  signal: AbortSignal,
): Promise<Survey> {
  const hosted = hostedService(endpoint.url);
  const unlisted = { service: hosted ?? UNKNOWN_SERVER, address: addressOf(endpoint.url), models: [] };
  if (hosted && (named || hosted.usesDeployments)) return unlisted;
  try {
    return await surveyServer(endpoint, signal);
  } catch (error) {
    if (!(error instanceof ServiceFault) || isFault(error, 'unreachable')) throw error;
    // A server need not list its models. Any real fault will show again in the first request.
    if (named || isFault(error, 'not-found', 'malformed-reply')) return unlisted;
    throw error;
  }
}

function onlyModel({ models }: Survey, { url }: Endpoint): string {
  const names = models.map(({ name }) => name);
  if (names.length === 1) return names[0]!;
  const choices =
    names.length > 0
      ? `It has: ${quote(names.join(', '))}`
      : 'It lists none: check that it has a chat model, and that the base URL ends in /v1. On Azure, give the name of your deployment.';
  throw new MaieuticError(
    'model-needed',
    `Say which model to use at ${addressOf(url)}, with --model. ${choices}`,
  );
}
