/** The ports through which the core sees models. `src/models/` implements them. */

export interface Models {
  readonly language: LanguageModel;
  readonly verifier: Verifier;
  readonly embedder: Embedder;
}

/**
 * Callers send a wave of independent requests at once; an implementation queues or batches them.
 * Creating one loads nothing. A fault of the service or runtime rejects with a `MaieuticError`.
 */
export interface LanguageModel {
  /** Shown in reports, and selects the calibration profile. */
  readonly name: string;
  /** Whether text leaves the machine. */
  readonly remote: boolean;
  write(request: WriteRequest, signal: AbortSignal): Promise<Written>;
  /** The probability that the reply to a prompt is "True" rather than "False". */
  judge(prompt: Prompt, signal: AbortSignal): Promise<Judgement>;
  /** How likely `text` is as the start of the reply. Rejects with code `unsupported` where a service cannot say. */
  likelihood(prompt: Prompt, text: string, signal: AbortSignal): Promise<Likelihood>;
}

/**
 * A few-shot chat. `instruction` and `examples` are constants, so their state can be kept between requests.
 * Only `input` holds text from users or models, and it must never be read as control tokens.
 */
export interface Prompt {
  readonly instruction: string;
  readonly examples: readonly { readonly input: string; readonly output: string }[];
  readonly input: string;
}

export interface WriteRequest {
  readonly prompt: Prompt;
  /** The budget for the answer itself, without any thinking. */
  readonly maxTokens: number;
  /** 0 is greedy; above it, sample from the whole distribution (nucleus with p = 1). */
  readonly temperature: number;
  /** Tells apart samples of one prompt, in the cache too. */
  readonly seed: number;
}

export interface Written {
  /** The first non-empty line of the answer, trimmed, without thinking. */
  readonly text: string;
  readonly ending: 'complete' | 'truncated' | 'refused';
  readonly usage: Usage;
}

export interface Judgement {
  /** Null where the model gave neither answer. */
  readonly pTrue: number | null;
  readonly source: BeliefSource;
  readonly usage: Usage;
}

export type BeliefSource = 'token-probabilities' | 'stated-confidence' | 'votes';

export interface Likelihood {
  readonly logProbability: number;
  readonly usage: Usage;
}

/** All zero for an answer from the cache. Prompt tokens whose state was reused are not counted. */
export interface Usage {
  readonly requests: number;
  readonly promptTokens: number;
  readonly outputTokens: number;
}

/** A natural language inference model. A pair's scores never depend on the other pairs in the call. */
export interface Verifier {
  readonly name: string;
  relate(pairs: readonly Pair[], signal: AbortSignal): Promise<PairScores[]>;
}

export interface Pair {
  readonly premise: string;
  readonly hypothesis: string;
}

/** Probabilities that add up to 1. */
export interface PairScores {
  readonly entail: number;
  readonly neutral: number;
  readonly contradict: number;
}

/** Places texts so that those with a like meaning lie close. A vector never depends on the other texts in the call. */
export interface Embedder {
  /** Each has length 1, so the dot product of two is their cosine. */
  embed(texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]>;
}
