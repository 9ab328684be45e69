import type {
  ControlledEvaluateInputItem,
  LlamaContext,
  LlamaContextSequence,
  LlamaModel,
  Token,
} from 'node-llama-cpp';
import { MaieuticError } from '../../core/errors.js';
import type { PromptTokens } from './chat-template.js';
import type { PrefixStates } from './prefix-states.js';
import { sweepSamplers } from './sampler-sweeper.js';
import type { Task } from './task.js';
import type { ThreadGovernor } from './thread-governor.js';

export interface Job<Result> extends PromptTokens {
  /** The most tokens that the task adds to the prompt. */
  readonly replyTokens: number;
  readonly task: Task<Result>;
}

export interface Finished<Result> {
  readonly result: Result;
  /** Without those whose state was reused. */
  readonly promptTokens: number;
}

interface Entry extends Job<unknown> {
  readonly signal: AbortSignal;
  resolve(finished: Finished<unknown>): void;
  reject(error: unknown): void;
}

interface Running {
  readonly entry: Entry;
  readonly promptTokens: number;
  /** Prompt tokens that go in front of the task's first step. */
  readonly unread: Token[];
  next: ControlledEvaluateInputItem[];
  /** How many of `next` came from the task. */
  asked: number;
}

/** The attention cache, 0.34 GB for the default model, is split among the sequences of one of these layouts. */
const CACHE_TOKENS = 4608;
const LAYOUTS = [6, 2, 1].map((sequences) => ({ sequences, contextSize: CACHE_TOKENS / sequences }));
/** node-llama-cpp starts to drop old tokens just before a sequence is full. */
const SPARE_TOKENS = 2;
/** llama.cpp rounds differently for one token than for a run, so the end of a prompt is always read as a run. */
const ALWAYS_READ = 2;

/**
 * Runs jobs on the sequences of one context. Each input is read on its own, which keeps the processor busy anyway.
 * Generation is limited by memory instead, so all running jobs take each step in one batch.
 */
export class Decoder {
  private readonly waiting: Entry[] = [];
  private readonly running = new Map<LlamaContextSequence, Running>();
  private context: LlamaContext | undefined;
  private sequences: LlamaContextSequence[] = [];
  private busy = false;

  constructor(
    private readonly model: LlamaModel,
    private readonly prefixes: PrefixStates,
    private readonly threads: ThreadGovernor,
  ) {}

  run<Result>(job: Job<Result>, signal: AbortSignal): Promise<Finished<Result>> {
    return new Promise((resolve, reject) => {
      const room = Math.min(CACHE_TOKENS, this.model.trainContextSize);
      if (sizeOf(job) > room) {
        throw new MaieuticError(
          'context-overflow',
          `The prompt and its answer need ${sizeOf(job)} tokens, and the embedded model has room for ${room}. ` +
            'Shorten the text, or use a model on a server.',
        );
      }
      this.waiting.push({ ...job, signal, resolve: resolve as Entry['resolve'], reject });
      if (!this.busy) void this.threads.during(() => this.drain());
    });
  }

  private async drain(): Promise<void> {
    this.busy = true;
    while (this.waiting.length + this.running.size > 0) {
      try {
        if (this.running.size === 0) await this.chooseLayout();
        while (await this.startNext());
        await this.step();
      } catch (error) {
        for (const { entry } of this.running.values()) entry.reject(error);
        for (const entry of this.waiting.splice(0)) entry.reject(error);
        this.running.clear();
      }
    }
    this.busy = false;
  }

  /** A change takes a moment, so a roomy layout stays until there are more jobs than it has sequences. */
  private async chooseLayout(): Promise<void> {
    const needed = Math.max(...this.waiting.slice(0, LAYOUTS[0]!.sequences).map(sizeOf));
    const layout = LAYOUTS.find(({ contextSize }) => contextSize >= needed)!;
    const current = this.sequences.length;
    if (layout.sequences === current) return;
    if (current > 0 && layout.sequences > current && this.waiting.length <= current) return;
    this.sequences = [];
    await this.context?.dispose();
    const context = await this.model
      .createContext({
        sequences: layout.sequences,
        contextSize: Math.min(layout.contextSize, this.model.trainContextSize),
        batchSize: 256,
        threads: this.threads.most,
        // Without it, answers on a processor are the same to the bit however requests are batched.
        flashAttention: false,
        swaFullCache: true,
      })
      .catch((error: Error) => {
        throw new MaieuticError(
          'out-of-memory',
          `The language model found no room to work (${error.message}). Close other programs, or choose a smaller model.`,
        );
      });
    this.context = context;
    this.sequences = Array.from({ length: layout.sequences }, () => context.getSequence());
  }

  private async startNext(): Promise<boolean> {
    const entry = this.waiting[0];
    const sequence = this.sequences.find((candidate) => !this.running.has(candidate));
    if (!entry || !sequence || sizeOf(entry) > sequence.contextSize) return false;
    this.waiting.shift();
    try {
      entry.signal.throwIfAborted();
      const { prefix, rest } = entry;
      const opening = rest.slice(0, -ALWAYS_READ);
      const prefixTokens = await this.prefixes.restore(sequence, entry, opening, entry.signal);
      const unread = rest.slice(sequence.nextTokenIndex - prefix.length);
      const promptTokens = prefixTokens + unread.length;
      this.running.set(sequence, { entry, promptTokens, unread: unread.slice(0, -1), next: [], asked: 0 });
    } catch (error) {
      entry.reject(error);
      return true;
    }
    await this.advanceAlone(sequence);
    return true;
  }

  /** Goes on until the job is done, or its next step is a single token. */
  private async advanceAlone(sequence: LlamaContextSequence): Promise<void> {
    while ((this.running.get(sequence)?.next.length ?? 1) !== 1) await this.advance(sequence);
  }

  /**
   * llama.cpp reads the weights once for each run of neighbouring sequences. A throwaway token on an idle sequence
   * between two running ones costs far less than a second reading.
   */
  private async step(): Promise<void> {
    const isRunning = (sequence: LlamaContextSequence): boolean => this.running.has(sequence);
    const span = this.sequences.slice(
      this.sequences.findIndex(isRunning),
      this.sequences.findLastIndex(isRunning) + 1,
    );
    await Promise.all(span.map((sequence) => (isRunning(sequence) ? this.advance(sequence) : pad(sequence))));
    for (const sequence of span) await this.advanceAlone(sequence);
  }

  private async advance(sequence: LlamaContextSequence): Promise<void> {
    const running = this.running.get(sequence)!;
    const { entry, promptTokens, unread, next } = running;
    const step = entry.task.next((await sequence.controlledEvaluate(next)).slice(-running.asked));
    sweepSamplers();
    if (step.done || entry.signal.aborted) {
      this.running.delete(sequence);
      return step.done
        ? entry.resolve({ result: step.value, promptTokens })
        : entry.reject(entry.signal.reason);
    }
    running.asked = step.value.length;
    running.next = [...unread.splice(0), ...step.value];
  }
}

const sizeOf = (job: Job<unknown>): number =>
  job.prefix.length + Math.max(job.lead.length, job.rest.length + job.replyTokens) + SPARE_TOKENS;

async function pad(sequence: LlamaContextSequence): Promise<void> {
  if (sequence.nextTokenIndex + SPARE_TOKENS < sequence.contextSize)
    await sequence.controlledEvaluate([0 as Token]);
}
