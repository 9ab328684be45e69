/** Log-odds, held within ±`limit` so that a probability of 0 or 1 stays finite. */
export function logit(probability: number, limit = 12): number {
  return Math.max(-limit, Math.min(limit, Math.log(probability / (1 - probability))));
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
