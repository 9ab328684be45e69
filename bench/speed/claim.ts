// One claim at a time on a warm embedded model, with no cached answers.
import { createEngine } from '../../src/workspace/engine/engine.js';
import type { PrefixStates } from '../../src/models/embedded/prefix-states.js';
import { checkClaim } from '../../src/reasoning/check.js';
import type { LanguageModel, Models } from '../../src/core/ports.js';
import type { Method } from '../../src/reasoning/report/report.js';
import { mean } from '../../src/reasoning/calibration/scores.js';
import { Turns } from '../../src/system/turns.js';
import { never } from '../../test/fakes.js';
import { loadHere, seconds, WARM_UP, type Ratio, type Setup } from './measure.js';

export async function* measure({ model, claims }: Setup): AsyncGenerator<Ratio> {
  const engine = createEngine({ model, cache: false }, {});
  const time = async (method: Method, models: Models) => {
    const rows = [];
    for (const claim of claims) {
      let pairs = 0;
      let statements = 0;
      const total = await seconds(async () => {
        const { cost, nodes } = await checkClaim({ claim }, models, { method }, never);
        [pairs, statements] = [cost.pairs, nodes.length];
      });
      rows.push([total, pairs, statements * (statements - 1)]);
    }
    const [total, pairs, allPairs] = [0, 1, 2].map((column) => mean(rows.map((row) => row[column])));
    return { total, pairs, allPairs };
  };
  try {
    for (const method of ['maieutic', 'cot'] as const)
      await engine.check({ claim: WARM_UP }, { method }, never);
    const ours = await time('maieutic', engine.models);
    const voted = await time('self-consistency', engine.models);
    const what = 'A claim';
    yield { what, against: '`self-consistency`', ours: ours.total, theirs: voted.total };
    const paper = await time('paper', { ...engine.models, language: await withoutShortcuts(model) });
    yield { what, against: '`paper`, nothing shared', ours: ours.total, theirs: paper.total };
    const pairs = { what: 'Verifier pairs a claim', ours: ours.pairs, unit: 'pairs' };
    yield { ...pairs, against: 'All ordered pairs of its tree', theirs: ours.allPairs };
    yield { ...pairs, against: '`paper`', theirs: paper.pairs };
  } finally {
    engine.dispose();
  }
}

const evaluateEveryTime: Pick<PrefixStates, 'restore'> = {
  async restore(sequence, { prefix }) {
    await sequence.clearHistory();
    await sequence.evaluateWithoutGeneratingNewTokens([...prefix]);
    return prefix.length;
  },
};

/** One request at a time, each reading its whole prompt. */
async function withoutShortcuts(model: string | undefined): Promise<LanguageModel> {
  const loaded = await loadHere(model, evaluateEveryTime);
  const turns = new Turns();
  return {
    name: loaded.name,
    remote: false,
    write: (...all) => turns.take(() => loaded.write(...all)),
    judge: (...all) => turns.take(() => loaded.judge(...all)),
    likelihood: (...all) => turns.take(() => loaded.likelihood(...all)),
  };
}
