import type { Judgement, LanguageModel, Prompt, Written } from '../../core/ports.js';
import { after, answerOf, type Chat, type ChatReply } from './chat.js';
import { judgeByStatedConfidence } from './stated-confidence.js';
import { beliefFromTokens, leadingLabel } from './token-belief.js';
import { judgeByVotes, LABEL_TOKENS } from './votes.js';

/** Changes whenever the same request would be put to a model, or its reply read, in another way. */
export const CHAT_FORMAT = 'chat-1';

/** How often a model that answers, but has never stated a confidence, is asked for one. */
const PATIENCE = 3;

const REFUSAL =
  /^(?:(?:i['’]m |i am )?sorry[,.]? (?:but )?)?i (?:can['’]?no?t|can['’]t|won['’]t|am unable to) (?:help|assist|comply|provide)/i;

/** Writing and judging over any chat. `logprobs` says whether token probabilities are worth asking for. */
export function chatModel(chat: Chat, logprobs: boolean): Pick<LanguageModel, 'write' | 'judge'> {
  let tokenProbabilities: 'untried' | 'seen' | 'absent' = logprobs ? 'untried' : 'absent';
  const confidences = { stated: 0, missing: 0 };

  // A stated confidence comes first: it takes one request where votes take five, and measures about as well.
  async function judgeWithoutTokens(prompt: Prompt, signal: AbortSignal): Promise<Judgement> {
    if (confidences.stated === 0 && confidences.missing >= PATIENCE)
      return judgeByVotes(chat, prompt, signal);
    const stated = await judgeByStatedConfidence(chat, prompt, signal);
    if (stated.pTrue !== null) {
      confidences.stated++;
      return stated;
    }
    const voted = await judgeByVotes(chat, prompt, signal);
    if (voted.pTrue !== null) confidences.missing++;
    return after(stated, voted);
  }

  async function judge(prompt: Prompt, signal: AbortSignal): Promise<Judgement> {
    if (tokenProbabilities === 'absent') return judgeWithoutTokens(prompt, signal);
    const reply = await chat(
      { prompt, maxTokens: LABEL_TOKENS, temperature: 0, seed: 0, logprobs: true },
      signal,
    );
    const { usage } = reply;
    if (reply.ending === 'refused') return { pTrue: null, source: 'token-probabilities', usage };

    if (reply.tokens.length > 0) {
      tokenProbabilities = 'seen';
      const pTrue = beliefFromTokens(reply);
      // A tokenizer that splits the label leaves an answer, but no probability.
      if (pTrue !== null || leadingLabel(reply.text) === null)
        return { pTrue, source: 'token-probabilities', usage };
    } else if (tokenProbabilities === 'untried' && leadingLabel(reply.text) !== null) {
      tokenProbabilities = 'absent';
    }
    return after(reply, await judgeWithoutTokens(prompt, signal));
  }

  return {
    judge,
    write: async (request, signal) => firstLine(await chat({ ...request, logprobs: false }, signal)),
  };
}

function firstLine({ text, ending, usage }: ChatReply): Written {
  const [line = '', ...rest] = answerOf(text).split('\n');
  if (ending === 'refused' || REFUSAL.test(line)) return { text: '', ending: 'refused', usage };
  return { text: line.trim(), ending: rest.length > 0 ? 'complete' : ending, usage };
}
