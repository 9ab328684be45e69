import { stat } from 'node:fs/promises';
import type { Llama, LlamaModel } from 'node-llama-cpp';
import { MaieuticError } from '../../core/errors.js';
import type { LanguageModel, Usage } from '../../core/ports.js';
import { createPromptTokenizer, plainTokens } from './chat-template.js';
import { Decoder } from './decoder.js';
import { judgeLabels } from './judge-labels.js';
import { PrefixStates } from './prefix-states.js';
import { scoreText } from './score-text.js';
import { ThreadGovernor } from './thread-governor.js';
import { writeLine } from './write-line.js';

export interface ModelFile {
  readonly name: string;
  readonly path: string;
  readonly identity: string;
  readonly prefixFolder: string;
}

export type LoadedModel = Pick<LanguageModel, 'write' | 'judge' | 'likelihood'>;

/**
 * For the processor, llama.cpp repacks 4-bit weights, and would then hold a mapped file too. So a file is read instead,
 * unless that might take a larger allocation than desktop VS Code allows.
 */
const MOST_COPIED_BYTES = 2 ** 31;

/** Loads a GGUF file into this process. */
export async function loadModel(file: ModelFile): Promise<LoadedModel> {
  const errors: string[] = [];
  const llama = await startLlama(errors);
  const threads = new ThreadGovernor(llama);
  const model = await readWeights(llama, file, errors);
  const tokenize = createPromptTokenizer(model, file.name);
  const decoder = new Decoder(model, new PrefixStates(file.prefixFolder, file.identity), threads);

  return {
    async write(request, signal) {
      const { rest, ...start } = tokenize(request.prompt);
      const job = { ...start, rest, replyTokens: request.maxTokens, task: writeLine(model, rest, request) };
      const { result, promptTokens } = await decoder.run(job, signal);
      if (result.text.startsWith('<think>')) {
        throw new MaieuticError(
          'bad-model',
          `${file.name} thinks aloud even when told not to. Choose its "Instruct" variant, or run it on a server.`,
        );
      }
      return {
        text: result.text,
        ending: result.ending,
        usage: usage(promptTokens, result.tokens),
      };
    },
    async judge(prompt, signal) {
      const { rest, ...start } = tokenize(prompt);
      const job = { ...start, rest, replyTokens: 0, task: judgeLabels(model, rest.at(-1)!) };
      const { result, promptTokens } = await decoder.run(job, signal);
      return { pTrue: result, source: 'token-probabilities', usage: usage(promptTokens, 1) };
    },
    async likelihood(prompt, text, signal) {
      const { rest, ...start } = tokenize(prompt);
      const scored = plainTokens(model, text, rest.at(-1));
      const job = { ...start, rest, replyTokens: scored.length, task: scoreText(rest.at(-1)!, scored) };
      const { result, promptTokens } = await decoder.run(job, signal);
      return { logProbability: result, usage: usage(promptTokens + scored.length, 0) };
    },
  };
}

/** Loads llama.cpp itself. The first error that it logs is put in `errors`. */
export async function startLlama(errors: string[] = []): Promise<Llama> {
  const { getLlama, LlamaLogLevel } = await import('node-llama-cpp');
  return getLlama({
    build: 'never',
    skipDownload: true,
    progressLogs: false,
    logLevel: LlamaLogLevel.error,
    logger(_, message) {
      errors[0] ??= message.trim();
      // The parent quotes standard error if this process dies.
      console.error(message);
    },
  });
}

async function readWeights(llama: Llama, { name, path }: ModelFile, errors: string[]): Promise<LlamaModel> {
  errors.length = 0;
  try {
    const useMmap = llama.gpu || (await stat(path)).size >= MOST_COPIED_BYTES ? 'auto' : false;
    return await llama.loadModel({ modelPath: path, useMmap, defaultContextSwaFullCache: true });
  } catch (error) {
    throw new MaieuticError(
      'bad-model',
      `${name} could not be loaded (${errors[0] ?? (error as Error).message}). Check that ${path} is a whole ` +
        'GGUF file of a chat model, and that it fits in memory.',
    );
  }
}

const usage = (promptTokens: number, outputTokens: number): Usage => ({
  requests: 1,
  promptTokens,
  outputTokens,
});
