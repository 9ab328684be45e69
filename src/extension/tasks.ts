import * as vscode from 'vscode';
import { describeFailure, type Failure } from '../core/errors.js';
import { untilAborted } from '../core/until-aborted.js';
import type { Job, Task } from './host.js';
import { inert, showFailure } from './notify.js';

export type Outcome<T> =
  | { readonly kind: 'done'; readonly value: T }
  | { readonly kind: 'cancelled' }
  | { readonly kind: 'failed'; readonly failure: Failure };

interface Running {
  readonly title: string;
  readonly controller: AbortController;
  readonly progress: (message: string) => void;
}

/** The jobs that are running. Cancelling one ends it at once, even while its own code is slow to stop. */
export class Tasks implements vscode.Disposable {
  private readonly running = new Set<Running>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly log: vscode.LogOutputChannel) {}

  get titles(): string[] {
    return [...this.running].map(({ title }) => title);
  }

  async run<T>(task: Task, job: Job<T>, signal?: AbortSignal): Promise<T | undefined> {
    const outcome = await this.attempt(task, job, signal);
    if (outcome.kind === 'failed') showFailure(outcome.failure);
    return outcome.kind === 'done' ? outcome.value : undefined;
  }

  /** Like `run`, for a caller that shows a failure itself. */
  async attempt<T>({ title, quiet }: Task, job: Job<T>, signal?: AbortSignal): Promise<Outcome<T>> {
    const controller = new AbortController();
    const stop = AbortSignal.any(signal ? [controller.signal, signal] : [controller.signal]);
    if (quiet) return this.track({ title, controller, progress: () => undefined }, job, stop);
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    return vscode.window.withProgress(options, (notification, token) => {
      token.onCancellationRequested(() => controller.abort());
      const progress = (message: string): void => notification.report({ message: inert(message) });
      return this.track({ title, controller, progress }, job, stop);
    });
  }

  /** For what holds up every job, such as a download. */
  announce(message: string): void {
    for (const { progress } of this.running) progress(message);
  }

  /** Resolves once no job is running. */
  async idle(): Promise<void> {
    while (this.running.size > 0) {
      let listener: vscode.Disposable | undefined;
      await new Promise<void>((resolve) => (listener = this.onDidChange(resolve)));
      listener?.dispose();
    }
  }

  cancelAll(): void {
    for (const { controller } of this.running) controller.abort();
  }

  dispose(): void {
    this.cancelAll();
  }

  private async track<T>(running: Running, job: Job<T>, signal: AbortSignal): Promise<Outcome<T>> {
    if (signal.aborted) return { kind: 'cancelled' };
    this.running.add(running);
    this.changed.fire();
    try {
      return { kind: 'done', value: await untilAborted(job(running.progress, signal), signal) };
    } catch (error) {
      if (signal.aborted || error instanceof vscode.CancellationError) return { kind: 'cancelled' };
      const failure = describeFailure(error);
      const trace = failure.code === 'internal' && error instanceof Error ? `\n${error.stack}` : '';
      this.log.error(`${running.title}: ${failure.message}${trace}`);
      return { kind: 'failed', failure };
    } finally {
      this.running.delete(running);
      this.changed.fire();
    }
  }
}
