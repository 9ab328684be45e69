import type * as vscode from 'vscode';
import type { Report } from '../../reasoning/report/report.js';
import type { Place } from './check.js';

/** Enough to start a check again. */
export interface Started {
  readonly id: string;
  readonly claim: string;
  readonly place?: Place;
}

interface Running extends Started {
  readonly report: Promise<Report | undefined>;
}

const KEY = 'runningChecks';

/** The checks that have started and not ended. The workspace remembers them, so that none is lost in silence. */
export class RunningChecks implements vscode.Disposable {
  /** Those that were running when the window last closed or reloaded. */
  readonly interrupted: readonly Started[];
  private readonly running = new Set<Running>();
  private isClosing = false;

  constructor(private readonly memory: vscode.Memento) {
    this.interrupted = memory.get(KEY, []);
    if (this.interrupted.length > 0) this.save();
  }

  find(isWanted: (check: Started) => boolean): Running | undefined {
    return [...this.running].find(isWanted);
  }

  async track(check: Running): Promise<Report | undefined> {
    this.running.add(check);
    this.save();
    try {
      return await check.report;
    } finally {
      this.running.delete(check);
      this.save();
    }
  }

  /** Closing cancels every check, which must not count as its end. */
  dispose(): void {
    this.isClosing = true;
  }

  private save(): void {
    const started = [...this.running].map(({ id, claim, place }) => ({ id, claim, place }));
    if (!this.isClosing) void this.memory.update(KEY, started);
  }
}
