// The language model in this process, with the requests of four claims apart and together. Times are processor time.
import { abductionPrompt, beliefPrompt } from '../../src/reasoning/tree/prompts.js';
import type { Usage } from '../../src/core/ports.js';
import { never } from '../../test/fakes.js';
import { loadHere, WARM_UP, type Ratio, type Setup } from './measure.js';

const CLAIMS = 4;

export async function* measure({ model, sentences }: Setup): AsyncGenerator<Ratio> {
  const language = await loadHere(model);
  const requests: Record<string, (claim: string) => Promise<{ usage: Usage }>> = {
    beliefs: (claim) => language.judge(beliefPrompt(claim), never),
    explanations: (claim) =>
      language.write(
        { prompt: abductionPrompt([claim, true]), maxTokens: 40, temperature: 0, seed: 0 },
        never,
      ),
  };
  const claims = sentences.slice(0, CLAIMS);
  for (const [kind, ask] of Object.entries(requests)) {
    await ask(WARM_UP);
    const usages: Usage[] = [];
    const theirs = await processorSeconds(async () => {
      for (const claim of claims) usages.push((await ask(claim)).usage);
    });
    const ours = await processorSeconds(() => Promise.all(claims.map(ask)));
    const [read, written] = (['promptTokens', 'outputTokens'] as const).map((key) =>
      usages.reduce((sum, usage) => sum + usage[key], 0),
    );
    yield {
      what: `Four ${kind} together (${read} tokens read, ${written} written)`,
      against: 'One at a time',
      ours,
      theirs,
    };
  }
}

async function processorSeconds(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}
