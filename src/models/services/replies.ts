/** The replies of the three chat APIs, each read as a `ChatReply`. */
import { z } from 'zod';
import type { Usage } from '../../core/ports.js';
import type { ChatReply } from './chat.js';

// JSON has no minus infinity: llama-server writes null for it, and Ollama leaves a zero out.
const token = z.object({
  token: z.string(),
  logprob: z
    .number()
    .nullable()
    .default(0)
    .transform((logprob) => logprob ?? -Infinity),
});
const tokens = z.array(token.extend({ top_logprobs: z.array(token).nullish() })).catch([]);
const count = z.number().int().nonnegative().catch(0);

const oneRequest = (promptTokens = 0, outputTokens = 0): Usage => ({
  requests: 1,
  promptTokens,
  outputTokens,
});

export const chatUsage = z
  .object({
    prompt_tokens: count,
    completion_tokens: count,
    prompt_tokens_details: z.object({ cached_tokens: count }).catch({ cached_tokens: 0 }),
  })
  .transform(({ prompt_tokens, completion_tokens, prompt_tokens_details: { cached_tokens } }) =>
    oneRequest(Math.max(0, prompt_tokens - cached_tokens), completion_tokens),
  )
  .catch(oneRequest());

const choice = z.object({
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }).optional(),
  finish_reason: z
    .string()
    .nullish()
    .refine((reason) => reason !== 'error'),
  logprobs: z.object({ content: tokens }).catch({ content: [] }),
});
// Only a reply that was filtered or cut may come without a message.
const answered = choice.refine(
  ({ message, finish_reason }) => message || /^(length|content_filter)/.test(finish_reason ?? ''),
  { path: ['message'] },
);

export const chatCompletion = z
  .object({ choices: z.tuple([answered], z.unknown()), usage: chatUsage })
  .transform(({ choices: [{ message, finish_reason, logprobs }], usage }): ChatReply => {
    const refused = message?.refusal || /^(content_filter|refusal)/.test(finish_reason ?? '');
    return {
      text: message?.content ?? '',
      ending: refused ? 'refused' : finish_reason === 'length' ? 'truncated' : 'complete',
      tokens: logprobs.content,
      usage,
    };
  });

export const ollamaChat = z
  .object({
    message: z.object({ content: z.string() }),
    done: z.literal(true),
    done_reason: z.string().optional(),
    logprobs: tokens,
    prompt_eval_count: count,
    eval_count: count,
  })
  .transform((reply): ChatReply => ({
    text: reply.message.content,
    ending: reply.done_reason === 'length' ? 'truncated' : 'complete',
    tokens: reply.logprobs,
    usage: oneRequest(reply.prompt_eval_count, reply.eval_count),
  }));

const responsePart = z.object({ type: z.string(), text: z.string().catch(''), logprobs: tokens });

export const response = z
  .object({
    status: z.string().optional(),
    output: z.array(z.object({ content: z.array(responsePart).catch([]) })),
    usage: z.object({ input_tokens: count, output_tokens: count }).nullish(),
  })
  .transform(({ status, output, usage }): ChatReply => {
    const parts = output.flatMap(({ content }) => content);
    const answer = parts.find(({ type }) => type === 'output_text');
    const refused = parts.some(({ type }) => type === 'refusal');
    return {
      text: answer?.text ?? '',
      ending: refused ? 'refused' : status === 'incomplete' || !answer ? 'truncated' : 'complete',
      tokens: answer?.logprobs ?? [],
      usage: oneRequest(usage?.input_tokens, usage?.output_tokens),
    };
  });
