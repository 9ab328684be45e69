/** Draws each key soon, once however often it is asked for, and again if it is asked for while it is drawn. */
export class Redraws {
  private readonly waiting = new Set<string>();
  private running: Promise<void> | undefined;

  constructor(private readonly draw: (key: string) => Promise<void>) {}

  ask(key = ''): void {
    this.waiting.add(key);
    this.running ??= this.run();
  }

  /** Resolves once all that was asked for is drawn. */
  async done(): Promise<void> {
    await this.running;
  }

  private async run(): Promise<void> {
    try {
      for (const key of this.waiting) {
        // Lets the editor's other work through, and gathers the requests of one moment.
        await new Promise((resolve) => setTimeout(resolve));
        this.waiting.delete(key);
        await this.draw(key);
      }
    } finally {
      this.running = undefined;
    }
  }
}
