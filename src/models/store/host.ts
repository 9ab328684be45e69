/** How the store talks to the user. */
export interface StoreHost {
  /** Asked before a model's files are fetched, with the bytes still to come. Without it the answer is yes. */
  confirmDownload?(download: { readonly model: string; readonly bytes: number }): Promise<boolean>;
  onProgress?(progress: StoreProgress): void;
  /** Hears, once ever, that a better default model than the stored one can be had. */
  onSuccessor?(news: { readonly model: string; readonly message: string }): void;
}

/** A model that is already stored reports nothing. Otherwise `ready` comes last, unless the job fails. */
export interface StoreProgress {
  readonly model: string;
  /** `waiting`: another window or terminal is fetching this model. `rate-limited`: the hub has asked for a pause. */
  readonly stage: 'waiting' | 'downloading' | 'rate-limited' | 'preparing' | 'ready';
  /** Of this stage, from 0 to 1. */
  readonly fraction: number;
  /** The size of the whole download, in that stage. */
  readonly bytes?: number;
}

export function formatBytes(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;
}
