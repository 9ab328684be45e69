import * as vscode from 'vscode';
import type { Engine } from '../workspace/engine/engine.js';
import type { Downloads } from './downloads.js';
import type { ModelAccess } from './models/model-access.js';
import type { ModelSelection } from './models/selection.js';
import type { Tasks } from './tasks.js';

/** One engine for the window, made on first use and again after the user chooses another model. */
export class EngineAccess implements vscode.Disposable {
  private current: Promise<Engine> | undefined;
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly models: ModelAccess,
    private readonly downloads: Downloads,
    tasks: Tasks,
  ) {
    // Jobs that are under way finish on the model that they began with.
    this.listener = models.onDidChange(() => void this.release(tasks.idle()));
  }

  async engine(): Promise<Engine> {
    if (this.current) return this.current;
    const selection = await this.models.require();
    if (!selection) throw new vscode.CancellationError();
    return (this.current ??= this.create(selection));
  }

  /** Ends the models' processes, and with them their hold on the models' files. */
  async release(when?: Promise<void>): Promise<void> {
    const retired = this.current?.catch(() => undefined);
    this.current = undefined;
    await when;
    (await retired)?.dispose();
  }

  dispose(): void {
    this.listener.dispose();
    void this.release();
  }

  private async create(selection: ModelSelection): Promise<Engine> {
    const { createEngine } = await import('../workspace/engine/engine.js');
    return createEngine(selection.settings, { ...this.downloads.host(), ...selection.host });
  }
}
