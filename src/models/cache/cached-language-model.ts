import type { Judgement, LanguageModel, Likelihood, Usage, Written } from '../../core/ports.js';
import { SharedJobs } from '../../system/shared-jobs.js';
import { digest, shardOf, type AnswerStore } from './answer-store.js';
import type { Identified } from './identified.js';

const FREE: Usage = { requests: 0, promptTokens: 0, outputTokens: 0 };

type Stored<Answer> = Omit<Answer, 'usage'>;

const hasWords = ({ text, ending }: Stored<Written>): boolean =>
  ending !== 'refused' && /[\p{L}\p{N}]/u.test(text);
const hasBelief = ({ pTrue }: Stored<Judgement>): boolean => pTrue !== null;
const hasLikelihood = ({ logProbability }: Stored<Likelihood>): boolean => Number.isFinite(logProbability);

/**
 * Asks `model` only what is neither in `store` nor already being asked. Failures are not kept. Nor is a service's
 * reply with no answer in it, which may come of an outage or a filter; one that is in `store` counts as a miss.
 */
export function cachedLanguageModel(
  model: Identified<LanguageModel>,
  store: AnswerStore,
  onNoAnswer?: () => void,
): LanguageModel {
  const inFlight = new SharedJobs<{ readonly answer: object; unpaid: Usage }>();

  async function once<Answer extends { readonly usage: Usage }>(
    request: readonly unknown[],
    ask: (signal: AbortSignal) => Promise<Answer>,
    answers: (reply: Stored<Answer>) => boolean,
    signal: AbortSignal,
  ): Promise<Answer> {
    const lasts = (reply: Stored<Answer>): boolean => model.deterministic || answers(reply);
    const key = digest([await model.identity(signal), ...request]);
    const shard = shardOf(key);
    signal.throwIfAborted();
    const [known] = store.read<Stored<Answer>>(shard, [key]);
    if (known && lasts(known)) return { ...known, usage: FREE } as Answer;
    const outcome = await inFlight.join(
      key,
      async (shared) => {
        const { usage, ...answer } = await ask(shared);
        if (lasts(answer)) await store.write(shard, [[key, answer]]);
        else onNoAnswer?.();
        return { answer, unpaid: usage };
      },
      signal,
    );
    // Of the callers who share a request, one counts it.
    const usage = outcome.unpaid;
    outcome.unpaid = FREE;
    return { ...outcome.answer, usage } as Answer;
  }

  return {
    get name() {
      return model.name;
    },
    remote: model.remote,
    write: (request, signal) => {
      const { prompt, maxTokens, temperature, seed } = request;
      const key = ['write', prompt, maxTokens, temperature, seed];
      return once(key, (shared) => model.write(request, shared), hasWords, signal);
    },
    judge: (prompt, signal) =>
      once(['judge', prompt], (shared) => model.judge(prompt, shared), hasBelief, signal),
    likelihood: (prompt, text, signal) =>
      once(
        ['likelihood', prompt, text],
        (shared) => model.likelihood(prompt, text, shared),
        hasLikelihood,
        signal,
      ),
  };
}
