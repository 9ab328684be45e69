import { MaieuticError } from '../../core/errors.js';

const MAX_QUOTE = 300;

export interface FaultFacts {
  /** `busy`: every request should wait. `passing`: this one may work if it is sent again. */
  readonly retry?: 'busy' | 'passing';
  readonly retryAfterMs?: number;
  /** The field that the service blames, then its own words. */
  readonly complaint?: string;
}

/** A failed request, with what the limiter and the request profile need to decide on another. */
export class ServiceFault extends MaieuticError implements FaultFacts {
  readonly retry?: 'busy' | 'passing';
  readonly retryAfterMs?: number;
  readonly complaint?: string;

  constructor(code: string, message: string, facts: FaultFacts = {}) {
    super(code, message);
    this.retry = facts.retry;
    this.retryAfterMs = facts.retryAfterMs;
    this.complaint = facts.complaint;
  }
}

export const isFault = (error: unknown, ...codes: string[]): error is ServiceFault =>
  error instanceof ServiceFault && codes.includes(error.code);

export function timeoutFault(who: string, timeoutSeconds: number): ServiceFault {
  return new ServiceFault(
    'timeout',
    `${who} timed out: no answer in ${timeoutSeconds} s. ` +
      'Raise the timeout (--timeout, or maieutic.model.timeoutSeconds), or choose a smaller model.',
  );
}

export function noLikelihoods(model: string): MaieuticError {
  return new MaieuticError(
    'unsupported',
    `${model} is served in a way that does not give the likelihood of a text. Use vLLM or the embedded model, or let the verifier weigh consistency.`,
  );
}

/** A server's words, fit for one line of a terminal. */
export function quote(text: string): string {
  const line = text.replace(/[\s\p{C}]+/gu, ' ').trim();
  return line.length > MAX_QUOTE ? `${line.slice(0, MAX_QUOTE)}…` : line;
}
