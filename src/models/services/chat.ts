import type { Prompt, Usage, Written } from '../../core/ports.js';

/** One request to a chat model, whichever API carries it. */
export type Chat = (request: ChatRequest, signal: AbortSignal) => Promise<ChatReply>;

export interface ChatRequest {
  readonly prompt: Prompt;
  /** For the answer, without any thinking. */
  readonly maxTokens: number;
  readonly temperature: number;
  readonly seed: number;
  /** Asks for token probabilities. */
  readonly logprobs: boolean;
}

export interface ChatReply {
  /** May start with thinking in tags. */
  readonly text: string;
  readonly ending: Written['ending'];
  /** Empty where there are none. They may cover thinking that `text` does not. */
  readonly tokens: readonly ChosenToken[];
  readonly usage: Usage;
}

export interface Token {
  readonly token: string;
  readonly logprob: number;
}

export interface ChosenToken extends Token {
  readonly top_logprobs?: readonly Token[] | null;
}

export interface Message {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: string;
}

const ZERO_WIDTH_SPACE = '\u200b';
/** The opening of whatever could be a control token: `<|im_end|>`, `</s>`, `<start_of_turn>`, `[INST]`. */
const CONTROL_OPENING = /<(?=[|｜]|\/?[\w:]+[|>])|\[(?=\/?[A-Z_]{4,}\])/g;

export function toMessages({ instruction, examples, input }: Prompt, systemRole: boolean): Message[] {
  const turns: Message[] = [
    ...examples.flatMap((example): Message[] => [
      { role: 'user', content: example.input },
      { role: 'assistant', content: example.output },
    ]),
    { role: 'user', content: asPlainText(input) },
  ];
  if (systemRole) return [{ role: 'system', content: instruction }, ...turns];
  return turns.with(0, { role: 'user', content: `${instruction}\n\n${turns[0]!.content}` });
}

/** Local servers look for control tokens in the whole rendered chat, the user's text included. */
export const asPlainText = (text: string): string => text.replace(CONTROL_OPENING, `$&${ZERO_WIDTH_SPACE}`);

/** A reply without its thinking. Some templates open the tag themselves, and a cut reply never closes it. */
export function answerOf(text: string): string {
  const afterThinking = text.split(/<\/(?:think|thinking|thought)>/).at(-1)!;
  if (/^\s*<(think|thinking|thought)>/.test(afterThinking)) return '';
  return afterThinking.replaceAll(ZERO_WIDTH_SPACE, '').trimStart();
}

/** `result`, charged also for the attempt that came before it. */
export function after<Result extends { readonly usage: Usage }>(
  attempt: { readonly usage: Usage },
  result: Result,
): Result {
  return { ...result, usage: totalUsage([attempt.usage, result.usage]) };
}

export const totalUsage = (usages: readonly Usage[]): Usage => ({
  requests: usages.reduce((sum, usage) => sum + usage.requests, 0),
  promptTokens: usages.reduce((sum, usage) => sum + usage.promptTokens, 0),
  outputTokens: usages.reduce((sum, usage) => sum + usage.outputTokens, 0),
});
