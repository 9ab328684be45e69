import type { ControlledEvaluateIndexOutput, ControlledEvaluateInputItem, Token } from 'node-llama-cpp';

/**
 * The logic of one request. It yields tokens to evaluate, from the last one of its prompt on, and is handed the
 * model's output at each.
 */
export type Task<Result> = Generator<
  ControlledEvaluateInputItem[],
  Result,
  (ControlledEvaluateIndexOutput | undefined)[]
>;

/** Marks a token as one after which the model's output is wanted. */
export function askAfter(
  token: Token,
  generateNext: Exclude<ControlledEvaluateInputItem, Token>[1]['generateNext'],
): ControlledEvaluateInputItem {
  return [token, { generateNext }];
}
