/** What the editor's settings or the terminal's options say about models. */
export interface EngineSettings {
  /** A server's model with `baseUrl`; without it a hub name, folder or GGUF file. Default: the embedded model. */
  readonly model?: string;
  readonly baseUrl?: string;
  /** The key for the origin of `baseUrl`. */
  readonly apiKey?: string;
  readonly timeoutSeconds?: number;
  readonly concurrency?: number;
  /** False neither reads nor writes cached answers. */
  readonly cache?: boolean;
}
