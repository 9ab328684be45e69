import * as vscode from 'vscode';
import { formatBytes, type StoreHost, type StoreProgress } from '../models/store/host.js';
import type { Tasks } from './tasks.js';

export interface DownloadStep {
  /** Such as "Downloading all-MiniLM-L6-v2". */
  readonly stage: string;
  readonly bytes?: { readonly done: number; readonly total: number };
  readonly summary: string;
}

interface Download {
  readonly model: string;
  readonly bytes: number;
}

/** Asks before models are downloaded, and says how far that has come. */
export class Downloads implements vscode.Disposable {
  private readonly progress = new Map<string, StoreProgress>();
  private readonly allowed = new Set<string>();
  private question: Promise<boolean> | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly listener: vscode.Disposable;
  readonly onDidChange = this.changed.event;

  constructor(private readonly tasks: Tasks) {
    // A download that fails or is cancelled reports no end.
    this.listener = tasks.onDidChange(() => {
      if (tasks.titles.length === 0) this.progress.clear();
    });
  }

  get step(): DownloadStep | undefined {
    const [first] = this.progress.values();
    return first && describe(first);
  }

  host(): StoreHost {
    return {
      confirmDownload: (download) => this.confirm(download),
      onProgress: (progress) => {
        if (progress.stage === 'ready') this.progress.delete(progress.model);
        else this.progress.set(progress.model, progress);
        this.tasks.announce(this.step?.summary ?? 'Loading the model');
        this.changed.fire();
      },
      onSuccessor: ({ message }) =>
        void vscode.window.showInformationMessage(message, 'Choose Model').then(async (choice) => {
          if (choice) await vscode.commands.executeCommand('maieutic.chooseModel');
        }),
    };
  }

  /** After the user has removed models, fetching them again is a new question. */
  forgetConsent(): void {
    this.allowed.clear();
  }

  dispose(): void {
    this.listener.dispose();
  }

  private async confirm(download: Download): Promise<boolean> {
    while (!this.allowed.has(download.model)) {
      this.question ??= this.ask(download).finally(() => (this.question = undefined));
      if (!(await this.question)) return false;
    }
    return true;
  }

  /** One question also covers the two models that every check needs. */
  private async ask(first: Download): Promise<boolean> {
    const { cacheFolder } = await import('../models/store/folder.js');
    const others = (await stillMissing()).filter(
      ({ model }) => model !== first.model && !this.allowed.has(model),
    );
    const downloads = [first, ...others];
    const total = formatBytes(downloads.reduce((sum, { bytes }) => sum + bytes, 0));
    const detail = [
      downloads.map(({ model, bytes }) => `${model} (${formatBytes(bytes)})`).join('\n'),
      `Models come from their publishers on Hugging Face, once, and run on this machine. They are kept in ${cacheFolder()}.`,
    ].join('\n\n');
    const message = `Maieutic needs to download ${total}.`;
    if (!(await vscode.window.showInformationMessage(message, { modal: true, detail }, 'Download')))
      return false;
    for (const { model } of downloads) this.allowed.add(model);
    return true;
  }
}

/** The language model is left out: it is asked about when a check first needs it, and many never do. */
async function stillMissing(): Promise<Download[]> {
  const { missingBytes } = await import('../models/store/store.js');
  const { VERIFIER_MODEL } = await import('../models/verifier/catalog.js');
  const { EMBEDDER_MODEL } = await import('../models/embedder/catalog.js');
  const needed = [VERIFIER_MODEL, EMBEDDER_MODEL];
  const downloads = await Promise.all(
    needed.map(async (model) => ({ model: model.name, bytes: await missingBytes([model]) })),
  );
  return downloads.filter(({ bytes }) => bytes > 0);
}

const STAGES = {
  waiting: 'Waiting for another window or terminal to fetch',
  downloading: 'Downloading',
  'rate-limited': "Waiting up to five minutes for the hub's rate limit, to fetch",
  preparing: 'Preparing',
  ready: 'Loading',
};

function describe({ model, stage, fraction, bytes }: StoreProgress): DownloadStep {
  const words = `${STAGES[stage]} ${model.split('/').at(-1)}`;
  const summary = stage === 'waiting' ? words : `${words}: ${Math.floor(fraction * 100)}%`;
  return bytes
    ? { stage: words, bytes: { done: fraction * bytes, total: bytes }, summary }
    : { stage: summary, summary };
}
