import { sigmoid } from '../../core/odds.js';
import type { Signals } from './signals.js';
import fitted from './weights.json' with { type: 'json' };

/** The probabilities that a source states a statement, and that it contradicts it. The rest is silence. */
export interface Chances {
  readonly stated: number;
  readonly contradicted: number;
}

export type Weights = Readonly<Record<keyof Chances, Partial<Signals> & { readonly bias: number }>>;

/** Two logistic models, fitted on all the sets together by `npm run bench -- evidence-fit`. */
export function chancesOf(signals: Signals, weights: Weights = fitted): Chances {
  const chance = ({ bias, ...factors }: Weights[keyof Chances]): number =>
    sigmoid(
      Object.entries(factors).reduce(
        (sum, [name, factor]) => sum + factor * signals[name as keyof Signals],
        bias,
      ),
    );
  return { stated: chance(weights.stated), contradicted: chance(weights.contradicted) };
}
