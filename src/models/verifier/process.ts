import type { Pair, PairScores } from '../../core/ports.js';
import type { ServedCall } from '../child/protocol.js';
import { serve } from '../child/serve.js';
import { loadScorer, type Scorer } from './scorer.js';

let loading: Promise<Scorer> | undefined;

const methods = {
  async prepare(folders: { rawFolder: string; outFolder: string }, { progress }: ServedCall): Promise<void> {
    const { prepareVerifier } = await import('./prepare.js');
    await prepareVerifier(folders.rawFolder, folders.outFolder, progress);
  },
  async relate(
    input: { folder: string; pairs: readonly Pair[] },
    { signal }: ServedCall,
  ): Promise<PairScores[]> {
    const score = await (loading ??= loadScorer(input.folder));
    return score(input.pairs, signal);
  },
};

export type VerifierMethods = typeof methods;
serve(methods);
