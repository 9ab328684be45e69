import { z } from 'zod';
import type { Likelihood, Prompt } from '../../core/ports.js';
import { asPlainText, toMessages } from './chat.js';
import { chatUsage } from './replies.js';
import type { Connection } from './service-chat.js';
import { isFault, noLikelihoods } from './service-fault.js';

/** With `prompt_logprobs: 0`, each position holds the prompt's own token alone, under its id. The first is null. */
const position = z
  .record(z.string(), z.object({ logprob: z.number(), decoded_token: z.string() }))
  .nullable();
const scoredPrompt = z.object({ prompt_logprobs: z.array(position).nullish(), usage: chatUsage });

/** Has vLLM score a chat whose last message is an unfinished reply, and adds up that reply's tokens. */
export async function likelihoodOf(
  { transport, service, address, model }: Connection,
  prompt: Prompt,
  text: string,
  signal: AbortSignal,
): Promise<Likelihood> {
  if (!service.likelihoods) throw noLikelihoods(model);
  const content = asPlainText(text);
  const body = {
    model,
    messages: [...toMessages(prompt, true), { role: 'assistant', content }],
    max_tokens: 1,
    prompt_logprobs: 0,
    continue_final_message: true,
    add_generation_prompt: false,
    ...service.extras,
  };
  const reply = await transport
    .post(`${address}/chat/completions`, body, scoredPrompt, signal)
    .catch((error) => {
      throw isFault(error, 'rejected') ? noLikelihoods(model) : error;
    });

  const wanted = withoutSpaces(content);
  const tokens = (reply.prompt_logprobs ?? []).flatMap((scores) => Object.values(scores ?? {}).slice(0, 1));
  let covered = '';
  let logProbability = 0;
  while (covered.length < wanted.length && tokens.length > 0) {
    const token = tokens.pop()!;
    covered = withoutSpaces(token.decoded_token) + covered;
    logProbability += token.logprob;
  }
  if (!covered.endsWith(wanted)) throw noLikelihoods(model);
  return { logProbability, usage: reply.usage };
}

/** Tokenizers show a space in several ways. */
const withoutSpaces = (text: string): string => text.replace(/[\s▁Ġ]/g, '');
