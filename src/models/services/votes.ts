import type { Judgement, Prompt } from '../../core/ports.js';
import { totalUsage, type Chat } from './chat.js';
import { leadingLabel } from './token-belief.js';

/** Room for Markdown before the label, and the least that some services accept. */
export const LABEL_TOKENS = 16;
export const VOTES = 5;

/** The share of sampled answers that say True. Each is a request of its own, so an ignored `n` cannot mislead. */
export async function judgeByVotes(chat: Chat, prompt: Prompt, signal: AbortSignal): Promise<Judgement> {
  const replies = await Promise.all(
    Array.from({ length: VOTES }, (_, index) =>
      chat({ prompt, maxTokens: LABEL_TOKENS, temperature: 1, seed: index + 1, logprobs: false }, signal),
    ),
  );
  const votes = replies.map(({ text, ending }) => (ending === 'refused' ? null : leadingLabel(text)));
  return { pTrue: countVotes(votes), source: 'votes', usage: totalUsage(replies.map(({ usage }) => usage)) };
}

/** Half a vote more for each side: a few votes that agree are not certainty. */
export function countVotes(votes: readonly (boolean | null)[]): number | null {
  const cast = votes.filter((vote) => vote !== null).length;
  return cast > votes.length / 2 ? (votes.filter(Boolean).length + 0.5) / (cast + 1) : null;
}
