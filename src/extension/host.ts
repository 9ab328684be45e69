import type * as vscode from 'vscode';
import type { Engine } from '../workspace/engine/engine.js';
import type { Reader } from '../workspace/reader/client.js';
import type { Report } from '../reasoning/report/report.js';
import type { CheckOptions } from '../reasoning/request.js';
import type { Span } from '../core/places.js';
import type { EditorTexts } from './follow/editor-texts.js';
import type { Version } from './follow/version.js';

/** What each part of the extension is given when it is registered. */
export interface Host {
  readonly context: vscode.ExtensionContext;
  readonly log: vscode.LogOutputChannel;
  /** Every file's text, as the editor or the disk has it now. */
  readonly texts: EditorTexts;
  /** The shared engine. The first call leads to Choose Model, and throws `CancellationError` if the user backs out. */
  engine(): Promise<Engine>;
  /** Whether `engine()` would return without asking which model to use. */
  hasModel(): Promise<boolean>;
  /** The shared worker that parses documents off the editor's thread. */
  reader(): Promise<Reader>;
  /** What the settings say about how to check. */
  checkOptions(): Pick<CheckOptions, 'method' | 'shareEvidence'>;
  /** Runs a job with progress and Cancel. A failure is shown with its remedy; it and cancelling give `undefined`. */
  run<T>(task: Task, job: Job<T>, signal?: AbortSignal): Promise<T | undefined>;
  /**
   * Opens a report in the panel and lists it in the history. `origin` is the text that it was made for.
   * `onArgued` hears of each pin or added statement.
   */
  showReport(
    report: Report,
    origin?: Origin,
    nodeId?: string,
    onArgued?: (report: Report) => void,
  ): Promise<void>;
}

export interface Origin {
  readonly version: Version;
  readonly span: Span;
}

export interface Task {
  /** Such as "Checking claim". Our own words only: a notification turns Markdown links into links. */
  readonly title: string;
  /** For work that the user did not just ask for: progress shows in the status item alone. */
  readonly quiet?: boolean;
}

export type Job<T> = (progress: (message: string) => void, signal: AbortSignal) => Promise<T>;
