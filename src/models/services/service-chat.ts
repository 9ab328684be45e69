import { isDeepStrictEqual } from 'node:util';
import type { OptionalField, Service } from './catalog.js';
import { after, answerOf, toMessages, type Chat, type ChatReply, type ChatRequest } from './chat.js';
import { chatCompletion, ollamaChat, response } from './replies.js';
import { RequestProfile } from './request-profile.js';
import { isFault } from './service-fault.js';
import { ollamaUrl } from './survey.js';
import type { Transport } from './transport.js';

export interface Connection {
  readonly transport: Transport;
  readonly service: Service;
  readonly address: string;
  readonly model: string;
}

/** More than there are fields to learn about. */
const MAX_ADAPTATIONS = 10;
/** Fields that services reject without naming them. Each is tried alone, and then with those before it. */
const SUSPECTS: readonly OptionalField[] = ['logprobs', 'reasoning_effort'];
/** Ollama's own defaults cut the distribution, and penalise the words that a negation has to repeat. */
const PLAIN_SAMPLING = { top_p: 1, top_k: 0, repeat_penalty: 1, presence_penalty: 0 };
const FILTERED: ChatReply = {
  text: '',
  ending: 'refused',
  tokens: [],
  usage: { requests: 1, promptTokens: 0, outputTokens: 0 },
};

/** Chat with one model of a service, in requests that adapt to what it turns out to accept. */
export function serviceChat({ transport, service, address, model }: Connection): Chat {
  const profile = new RequestProfile(service);
  let route = service.route;

  async function viaChatCompletions(
    request: ChatRequest,
    signal: AbortSignal,
    current = profile,
    suspects = SUSPECTS,
  ): Promise<ChatReply> {
    for (let adaptations = 0; ; adaptations++) {
      const body = current.chatBody(model, request);
      try {
        return await transport.post(`${address}/chat/completions`, body, chatCompletion, signal);
      } catch (error) {
        if (isFault(error, 'filtered')) return FILTERED;
        // OpenAI forbids the logprobs of some models, with HTTP 403.
        if (!isFault(error, 'rejected', 'forbidden') || adaptations === MAX_ADAPTATIONS) throw error;
        current.learn(error.complaint ?? '', body);
        if (!isDeepStrictEqual(current.chatBody(model, request), body)) continue;
        if (error.code === 'forbidden') throw error;

        // It did not say what it objects to. A field is to blame if the request works without it.
        const sent = suspects.filter((field) => field in body);
        for (const [index, field] of sent.entries()) {
          const trial = current.without(field);
          const reply = await viaChatCompletions(request, signal, trial, sent.slice(0, index)).catch(
            unlessRejected,
          );
          if (!reply) continue;
          current.adopt(trial);
          return reply;
        }
        throw error;
      }
    }
  }

  /**
   * On `/v1`, Ollama drops the examples of a prompt that is too long without a word, and always applies top-k.
   * `truncate: false` makes that an error. `shift` is left alone, since Ollama loads a model again to change it.
   */
  function viaOllama(request: ChatRequest, signal: AbortSignal): Promise<ChatReply> {
    const { temperature, seed } = request;
    const body = {
      model,
      messages: toMessages(request.prompt, true),
      stream: false,
      think: false,
      truncate: false,
      ...(request.logprobs && { logprobs: true, top_logprobs: profile.alternatives }),
      options: { num_predict: profile.outputLimit(request), temperature, seed, ...PLAIN_SAMPLING },
    };
    return transport.post(ollamaUrl(address, 'chat'), body, ollamaChat, signal);
  }

  /** LM Studio gives token probabilities only here. */
  function viaResponses(request: ChatRequest, signal: AbortSignal): Promise<ChatReply> {
    const body = {
      model,
      input: toMessages(request.prompt, true),
      max_output_tokens: profile.outputLimit(request),
      temperature: request.temperature,
      include: ['message.output_text.logprobs'],
      top_logprobs: profile.alternatives,
      store: false,
    };
    return transport.post(`${address}/responses`, body, response, signal);
  }

  async function send(request: ChatRequest, signal: AbortSignal): Promise<ChatReply> {
    try {
      if (route === 'ollama') return await viaOllama(request, signal);
      if (route === 'responses' && request.logprobs) return await viaResponses(request, signal);
    } catch (error) {
      if (!isFault(error, 'not-found', 'rejected')) throw error;
      const reply = await viaChatCompletions(request, signal);
      route = undefined;
      return reply;
    }
    return viaChatCompletions(request, signal);
  }

  return async (request, signal) => {
    const hadRoomToThink = profile.thinks;
    const reply = await send(request, signal);
    if (hadRoomToThink || reply.ending !== 'truncated' || answerOf(reply.text)) return reply;
    profile.allowThinking();
    return after(reply, await send(request, signal));
  };
}

function unlessRejected(error: unknown): undefined {
  if (!isFault(error, 'rejected')) throw error;
  return undefined;
}
