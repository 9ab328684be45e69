/** A model that runs in a child process. */
export interface LocalModel {
  /** Loads it again ahead of a request, if it has been in use and has left since. It never downloads. */
  wake(): void;
  dispose(): void;
}
