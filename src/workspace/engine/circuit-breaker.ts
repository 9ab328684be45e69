import { describeFailure } from '../../core/errors.js';

/** For one run over many claims. Once a model has shown that it cannot work, the rest fail at once, with the same cause. */
export class CircuitBreaker {
  private failuresInARow = 0;
  private tripped: { readonly cause: unknown } | undefined;

  async guard<T>(work: () => Promise<T>): Promise<T> {
    if (this.tripped) throw this.tripped.cause;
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
      if (!PASSING_FAULTS.has(code) || this.failuresInARow >= 3) this.tripped ??= { cause };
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
  'lookup-failed',
]);
