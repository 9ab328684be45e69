// A model is surer than it should be where a claim turns on logic rather than on recall.

const HARD_CONSTRUCTIONS = [
  /\b(?:than|more|less|fewer|before|after|instead|rather|same|better|as \w+ as|or)\b/,
  /\b(?:always|never|all|every\w*|only|some\w*|most|any\w*|usually|almost|at least|none|no)\b/i,
  /\b(?:not|cannot)\b|n['’]t\b/,
  /\b(?:if|because|when|since|so|while|cause[sd]?)\b/i,
  /^(?:would|could|can|is|are|was|were|do|does|did|will|has|have)\b.*\?$/i,
];

/** How many of these it has: a comparison, a quantifier, a negation, a condition or cause, a question. */
export function countHardConstructions(claim: string): number {
  return HARD_CONSTRUCTIONS.filter((pattern) => pattern.test(claim)).length;
}

/** A capital letter after the first word. */
export function hasName(claim: string): boolean {
  return / \p{Lu}/u.test(claim);
}

const PLAIN_WORDS = 12;

/** 0 for a short claim, and about 1 for one of thirty words. A model that knows the gist agrees to any detail. */
export function detailOf(claim: string): number {
  return Math.log(Math.max(1, claim.split(' ').length / PLAIN_WORDS));
}
