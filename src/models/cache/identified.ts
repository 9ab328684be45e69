/** A model whose answers can be cached. */
export type Identified<Model> = Model & {
  /** Changes whenever the answers would. Finding it loads no model, and it holds no secret. */
  identity(signal: AbortSignal): Promise<string>;
  /** The same request always gets the same reply, so even one with no answer in it is worth keeping. */
  readonly deterministic?: true;
};
