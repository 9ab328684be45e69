import { describeFailure } from '../../core/errors.js';
import type { CheckRequest } from '../../reasoning/request.js';

/** For one run over many claims. Once a model has shown that it cannot work, the rest fail at once, with the same cause. */
export class Fuses {
  readonly language = new Fuse();
  private readonly verifier = new Fuse();

  /** A claim that needs no language model outlives its failure. */
  for({ evidenceOnly, tree }: CheckRequest): Fuse {
    return evidenceOnly || tree ? this.verifier : this.language;
  }
}

class Fuse {
  private failuresInARow = 0;
  private blown: { readonly cause: unknown } | undefined;

  async guard<T>(work: () => Promise<T>): Promise<T> {
    if (this.blown) throw this.blown.cause;
    const failuresBefore = this.failuresInARow;
    try {
      const result = await work();
      this.failuresInARow = 0;
      return result;
    } catch (cause) {
      const { code } = describeFailure(cause);
      if (FAULTS_OF_ONE_CLAIM.has(code)) throw cause;
      // One crash fails every claim that is under way, and counts once.
      if (this.failuresInARow <= failuresBefore) this.failuresInARow++;
      if (!PASSING_FAULTS.has(code) || this.failuresInARow >= 3) this.blown ??= { cause };
      throw cause;
    }
  }
}

const FAULTS_OF_ONE_CLAIM = new Set([
  'claim-too-long',
  'too-long',
  'empty-claim',
  'not-a-claim',
  'context-overflow',
  'too-entangled',
  'filtered',
  'unusable-answers',
]);
/** These may be bad luck, so it takes three in a row. */
const PASSING_FAULTS = new Set([
  'timeout',
  'internal',
  'model-crashed',
  'out-of-memory',
  'malformed-reply',
  'bad-reply',
  'server-error',
  'rate-limited',
  'unavailable',
  'rejected',
]);
