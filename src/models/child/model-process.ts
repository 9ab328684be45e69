import type { ChildProcess } from 'node:child_process';
import { MaieuticError } from '../../core/errors.js';
import { forkQuietly, holdParent } from './fork.js';
import type { Methods, ToChild, ToParent } from './protocol.js';

const IDLE_MILLISECONDS = 5 * 60_000;

export interface ModelProcessOptions {
  /** A script that calls `serve`; see `builtEntry`. */
  readonly entry: URL;
  /** How messages name it: "The verifier". */
  readonly title: string;
  readonly idleMilliseconds?: number;
}

export interface CallOptions {
  readonly signal: AbortSignal;
  readonly onProgress?: (fraction: number) => void;
}

interface PendingCall {
  resolve(value: unknown): void;
  reject(error: unknown): void;
  readonly onProgress: CallOptions['onProgress'];
}

/**
 * Typed calls to a child process that starts on demand and leaves when idle.
 * Any call may reach a fresh child, so each must carry all that the child needs to load its model.
 */
export class ModelProcess<Offered extends Methods> {
  private child: ChildProcess | undefined;
  private readonly pending = new Map<number, PendingCall>();
  private nextId = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private faulty = false;
  private disposed = false;

  constructor(private readonly options: ModelProcessOptions) {}

  /** Rejects with the signal's reason as soon as it aborts, and otherwise only with a `MaieuticError`. */
  async call<Method extends keyof Offered & string>(
    method: Method,
    input: Parameters<Offered[Method]>[0],
    { signal, onProgress }: CallOptions,
  ): Promise<Awaited<ReturnType<Offered[Method]>>> {
    signal.throwIfAborted();
    if (this.disposed) throw this.closedError();
    clearTimeout(this.idleTimer);
    const child = (this.child ??= this.start());
    holdParent(child, true);

    const id = this.nextId++;
    // A wave of calls shares one signal, and Node warns from the eleventh listener on it.
    const ownSignal = AbortSignal.any([signal]);
    const cancel = (): void => {
      send(child, { id, kind: 'cancel' });
      this.pending.get(id)?.reject(signal.reason);
    };
    ownSignal.addEventListener('abort', cancel);
    try {
      return (await new Promise((resolve, reject) => {
        this.pending.set(id, { resolve, reject, onProgress });
        send(child, { id, kind: 'call', method, input });
      })) as Awaited<ReturnType<Offered[Method]>>;
    } finally {
      ownSignal.removeEventListener('abort', cancel);
      this.pending.delete(id);
      if (this.pending.size === 0) this.rest();
    }
  }

  /** Starts a child that has left, and makes a call for which nobody waits. The next real call meets any fault again. */
  wake<Method extends keyof Offered & string>(method: Method, input: Parameters<Offered[Method]>[0]): void {
    if (!this.child) this.call(method, input, new AbortController()).catch(() => undefined);
  }

  /** Ends the child for good. Calls under way and later ones reject. */
  dispose(): void {
    this.disposed = true;
    this.stop();
    this.rejectAll(this.closedError());
  }

  private start(): ChildProcess {
    const child = forkQuietly(this.options.entry, (cause, byAllocator) => {
      if (child !== this.child) return;
      this.stop();
      this.rejectAll(byAllocator ? this.tooLargeError(cause) : this.crashError(`stopped (${cause})`));
    });
    return child.on('message', (message: ToParent) => this.receive(message));
  }

  private receive(message: ToParent): void {
    const call = this.pending.get(message.id);
    switch (message.kind) {
      case 'progress':
        return call?.onProgress?.(message.fraction);
      case 'result':
        return call?.resolve(message.value);
      case 'failure':
        return call?.reject(new MaieuticError(message.failure.code, message.failure.message));
      case 'fault':
        // A failed import stays failed within a process. The other calls may still finish first.
        if (call) this.faulty = true;
        if (message.lack)
          return call?.reject(new MaieuticError('missing-library', `${this.options.title} ${message.lack}`));
        return call?.reject(this.crashError(`failed (${message.cause})`));
    }
  }

  private rest(): void {
    if (!this.child || this.faulty) return this.stop();
    holdParent(this.child, false);
    const wait = this.options.idleMilliseconds ?? IDLE_MILLISECONDS;
    this.idleTimer = setTimeout(() => this.stop(), wait).unref();
  }

  private stop(): void {
    clearTimeout(this.idleTimer);
    this.child?.kill('SIGKILL');
    this.child = undefined;
    this.faulty = false;
  }

  private rejectAll(error: MaieuticError): void {
    for (const call of this.pending.values()) call.reject(error);
  }

  private crashError(event: string): MaieuticError {
    const remedy = 'Try again to restart it; if this repeats, reinstall Maieutic.';
    return new MaieuticError('model-crashed', `${this.options.title} ${event}. ${remedy}`);
  }

  private tooLargeError(cause: string): MaieuticError {
    return new MaieuticError(
      'model-too-large',
      `${this.options.title} stopped (${cause}), as it does when it needs 2 GiB in one piece, which desktop VS Code ` +
        'does not allow. Choose a smaller model, or run this one on a local server such as Ollama or llama-server.',
    );
  }

  private closedError(): MaieuticError {
    return new MaieuticError('closed', `${this.options.title} was shut down before it answered. Try again.`);
  }
}

/** An entry point of esbuild.mjs, seen from the bundle or from the sources under tsx. */
export function builtEntry(name: 'verifier-process' | 'embedder-process' | 'embedded-process'): URL {
  const folder = import.meta.url.endsWith('.ts') ? '../../../dist' : '.';
  return new URL(`${folder}/${name}.js`, import.meta.url);
}

function send(child: ChildProcess, message: ToChild): void {
  // A send fails only when the child has gone, and its end gives the better cause.
  child.send(message, () => undefined);
}
