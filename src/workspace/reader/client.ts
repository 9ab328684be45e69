import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Span } from '../../core/places.js';
import type { Mention, ProseDocument, Sentence } from '../../documents/document.js';
import { refuseOversized } from '../../documents/limits.js';
import { MaieuticError } from '../../core/errors.js';
import { Turns } from '../../system/turns.js';
import type { Conversion } from './conversions.js';
import type { ReaderMessage, ReaderReply, ReaderRequest } from './worker.js';

const IDLE_MILLISECONDS = 60_000;

/** `readDocument`, `readSelection` and `convertBytes` on a thread of their own, which starts on demand and ends when idle. */
export class Reader {
  private worker: Worker | undefined;
  private readonly turns = new Turns();
  private idleTimer: NodeJS.Timeout | undefined;
  private readonly disposal = new AbortController();

  async read(
    path: string,
    text: string,
    languageId?: string,
    signal = this.disposal.signal,
  ): Promise<ProseDocument> {
    const sentences: Sentence[] = [];
    const mentions: Mention[] = [];
    let notices: readonly string[] = [];
    for (const reply of await this.ask({ path, text, languageId }, signal)) {
      if (reply.kind === 'document') [notices, text] = [reply.notices, reply.masked ?? text];
      if (reply.kind !== 'part') continue;
      sentences.push(...(reply.part.sentences ?? []));
      mentions.push(...(reply.part.mentions ?? []));
    }
    return { path, text, sentences, mentions, notices };
  }

  async selection(
    path: string,
    text: string,
    selection: Span,
    languageId: string | undefined,
    signal: AbortSignal,
  ): Promise<string> {
    return textOf(await this.ask({ path, text, languageId, selection }, signal));
  }

  async convert(conversion: Conversion, signal: AbortSignal): Promise<string> {
    return textOf(await this.ask(conversion, signal));
  }

  dispose(): void {
    this.disposal.abort();
    this.stop();
  }

  private ask(request: ReaderRequest, signal: AbortSignal): Promise<ReaderReply[]> {
    if ('text' in request) refuseOversized(request.text.length);
    return this.turns.take(() => this.exchange(request, AbortSignal.any([signal, this.disposal.signal])));
  }

  private async exchange(request: ReaderRequest, signal: AbortSignal): Promise<ReaderReply[]> {
    signal.throwIfAborted();
    clearTimeout(this.idleTimer);
    const worker = (this.worker ??= startWorker());
    const replies: ReaderReply[] = [];
    worker.ref();
    try {
      for (
        let message: ReaderMessage = request;
        (replies.at(-1)?.kind ?? 'part') === 'part';
        message = 'next'
      ) {
        worker.postMessage(message);
        replies.push(...((await once(worker, 'message', { signal })) as [ReaderReply]));
      }
    } catch (error) {
      // Parsing cannot be interrupted, so cancelling it ends the thread.
      this.stop();
      signal.throwIfAborted();
      throw new MaieuticError(
        'reader-failed',
        `Reading the document failed (${(error as Error).message}). Try again, or split it.`,
      );
    }
    worker.unref();
    this.idleTimer = setTimeout(() => this.stop(), IDLE_MILLISECONDS).unref();
    const last = replies.at(-1);
    if (last?.kind === 'failure') throw new MaieuticError(last.failure.code, last.failure.message);
    return replies;
  }

  private stop(): void {
    clearTimeout(this.idleTimer);
    void this.worker?.terminate();
    this.worker = undefined;
  }
}

function textOf(replies: readonly ReaderReply[]): string {
  return replies.map((reply) => (reply.kind === 'text' ? reply.text : '')).join('');
}

function startWorker(): Worker {
  if (!import.meta.url.endsWith('.ts')) return new Worker(new URL('./reader-worker.js', import.meta.url));
  // A thread does not inherit the loader that runs the sources.
  const [loader, entry] = [import.meta.resolve('tsx/esm/api'), new URL('./worker.ts', import.meta.url).href];
  const start = `import(${JSON.stringify(loader)}).then(({ register }) => (register(), import(${JSON.stringify(entry)})))`;
  return new Worker(start, { eval: true });
}
