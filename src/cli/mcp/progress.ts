import type { Progress } from '@modelcontextprotocol/sdk/types.js';
import { progressDescriber } from '../../review/progress.js';

/** Clients give up after 60 seconds of silence, and one step of a check can take longer. */
const HEARTBEAT_MS = 5000;
/** The protocol wants each number to be above the last, even where no claim was finished. */
const TICK = 2 ** -10;

/** Tells a client how one call is getting on, from its start until `stop`. */
export class CallProgress {
  private progress = -TICK;
  private total: number | undefined;
  private message = 'Checking';
  private readonly describeStep = progressDescriber();
  private readonly heartbeat = setInterval(() => this.tell(), HEARTBEAT_MS);

  constructor(private readonly send: (progress: Progress) => void) {
    this.tell();
  }

  /** Goes out with the next heartbeat. */
  describe(message: string): void {
    this.message = message;
  }

  count(done: number, total: number): void {
    this.total = total;
    this.describe(this.describeStep({ done, total }));
    if (done > this.progress) this.tell(done);
  }

  stop(): void {
    clearInterval(this.heartbeat);
  }

  private tell(progress = this.progress + TICK): void {
    this.progress = progress;
    const { total, message } = this;
    this.send({ progress, message, ...(total !== undefined && progress <= total && { total }) });
  }
}
