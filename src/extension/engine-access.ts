import * as vscode from 'vscode';
import type { Engine } from '../workspace/engine/engine.js';
import type { Downloads } from './downloads.js';
import type { ModelAccess } from './models/model-access.js';
import type { ModelSelection } from './models/selection.js';
import type { Tasks } from './tasks.js';

/** Someone who has checked nothing for this long gets their memory back for good. */
const WAKING_MILLISECONDS = 60 * 60_000;
/** Three words, within a line or across lines. */
const LIKE_A_CLAIM = /\p{L}\s+\S+\s+\p{L}/u;
const LONGEST_CLAIM_LINES = 20;

/** One engine for the window, made on first use and again after the user chooses another model. */
export class EngineAccess implements vscode.Disposable {
  private current: Promise<Engine> | undefined;
  private lastUsed = 0;
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly models: ModelAccess,
    private readonly downloads: Downloads,
    tasks: Tasks,
  ) {
    // Jobs that are under way finish on the model that they began with.
    this.listener = vscode.Disposable.from(
      models.onDidChange(() => void this.release(tasks.idle())),
      vscode.window.onDidChangeTextEditorSelection((event) => void this.wakeFor(event)),
    );
  }

  async engine(): Promise<Engine> {
    this.lastUsed = Date.now();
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

  /** Models that have left when idle load again while the user is still choosing text. */
  private async wakeFor({ textEditor }: vscode.TextEditorSelectionChangeEvent): Promise<void> {
    const { document, selection } = textEditor;
    if (Date.now() - this.lastUsed > WAKING_MILLISECONDS) return;
    if (selection.end.line - selection.start.line > LONGEST_CLAIM_LINES) return;
    if (LIKE_A_CLAIM.test(document.getText(selection).slice(0, 200)))
      (await this.current?.catch(() => undefined))?.wake();
  }

  private async create(selection: ModelSelection): Promise<Engine> {
    const { createEngine } = await import('../workspace/engine/engine.js');
    return createEngine(selection.settings, { ...this.downloads.host(), ...selection.host });
  }
}
