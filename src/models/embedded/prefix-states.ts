import { createHash } from 'node:crypto';
import { readdir, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { LlamaContextSequence, Token } from 'node-llama-cpp';
import { replaceFile } from '../../system/replace-file.js';
import type { PromptTokens } from './chat-template.js';

const FORMAT_VERSION = 1;
const MOST_BYTES = 1e9;
const TOKENS_BETWEEN_CANCELS = 64;

/**
 * Keeps the model's state after each prompt prefix on disk. That is the only way to hand it from one sequence
 * to another, and it serves later runs too. A missing or unusable file only costs time.
 */
export class PrefixStates {
  constructor(
    private readonly folder: string,
    private readonly modelIdentity: string,
    private readonly mostBytes = MOST_BYTES,
  ) {}

  /**
   * Leaves `prefix` in the sequence, and as much of `opening` as followed it there already, or as matches `lead`.
   * Returns the number of tokens that had to be evaluated.
   */
  async restore(
    sequence: LlamaContextSequence,
    { prefix, lead }: Pick<PromptTokens, 'prefix' | 'lead'>,
    opening: readonly Token[],
    signal: AbortSignal,
  ): Promise<number> {
    // A recurrent model cannot take tokens back.
    if (sequence.needsCheckpoints) return this.load(sequence, prefix, signal);
    const evaluated = holds(sequence, prefix) ? 0 : await this.load(sequence, [...prefix, ...lead], signal);
    await sequence.adaptStateToTokens([...prefix, ...opening], false);
    return evaluated;
  }

  private async load(
    sequence: LlamaContextSequence,
    tokens: readonly Token[],
    signal: AbortSignal,
  ): Promise<number> {
    const path = this.pathFor(sequence, tokens);
    await sequence.clearHistory();
    await sequence.loadStateFromFile(path, { acceptRisk: true }).catch(() => undefined);
    if (holds(sequence, tokens)) {
      await utimes(path, new Date(), new Date()).catch(() => undefined);
      return 0;
    }
    await sequence.clearHistory();
    for (let start = 0; start < tokens.length; start += TOKENS_BETWEEN_CANCELS) {
      signal.throwIfAborted();
      await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(start, start + TOKENS_BETWEEN_CANCELS));
    }
    await this.save(sequence, path).catch(() => undefined);
    return tokens.length;
  }

  /** llama.cpp may crash on the state of another model or build, so all of that goes into the name. */
  private pathFor({ context, model }: LlamaContextSequence, prefix: readonly Token[]): string {
    const build = [
      model.llama.llamaCppRelease,
      model.llama.gpu,
      context.totalSequences,
      context.flashAttention,
    ];
    const hash = createHash('sha256').update(JSON.stringify([this.modelIdentity, build, prefix]));
    return join(this.folder, `${hash.digest('hex').slice(0, 32)}.v${FORMAT_VERSION}`);
  }

  private async save(sequence: LlamaContextSequence, path: string): Promise<void> {
    await replaceFile(path, (draft) => sequence.saveStateToFile(draft));
    await this.dropLeastRecentlyUsed();
  }

  private async dropLeastRecentlyUsed(): Promise<void> {
    const paths = (await readdir(this.folder)).map((name) => join(this.folder, name));
    const files = await Promise.all(paths.map(async (path) => ({ path, ...(await stat(path)) })));
    let bytes = 0;
    for (const { path, size } of files.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      bytes += size;
      if (bytes > this.mostBytes) await rm(path, { force: true });
    }
  }
}

const holds = (sequence: LlamaContextSequence, tokens: readonly Token[]): boolean =>
  sequence.compareContextTokens([...tokens]).firstDifferentIndex === tokens.length;
