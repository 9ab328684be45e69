import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Pair, PairScores } from '../../core/ports.js';
import { createBatcher } from './batcher.js';
import { CONFIG_FILE, TOKENIZER_FILE } from '../onnx/files.js';
import { openSession } from './session.js';
import { createPairTokenizer, type TokenizerFile } from './tokenizer.js';

export type Scorer = (pairs: readonly Pair[], signal: AbortSignal) => Promise<PairScores[]>;

type LabelOrder = Record<'entailment' | 'neutral' | 'contradiction', number>;

/** Loads a prepared folder into this process. The store has checked its files against their hashes. */
export async function loadScorer(folder: string, open: typeof openSession = openSession): Promise<Scorer> {
  const read = async <Content>(file: string): Promise<Content> =>
    JSON.parse(await readFile(join(folder, file), 'utf8'));
  const { label2id } = await read<{ label2id: LabelOrder }>(CONFIG_FILE);
  const tokenize = createPairTokenizer(await read<TokenizerFile>(TOKENIZER_FILE));
  const session = await open(folder);

  return createBatcher(tokenize, async (sequences) => {
    const logits = (await session(sequences)).logits!;
    const labels = logits.length / sequences.length;
    return sequences.map((_, row) => toScores(logits.subarray(row * labels, (row + 1) * labels), label2id));
  });
}

function toScores(logits: Float32Array, order: LabelOrder): PairScores {
  const weights = Array.from(logits, Math.exp);
  const total = weights.reduce((sum, weight) => sum + weight);
  if (!Number.isFinite(total)) throw new Error('its scores are not numbers');
  return {
    entail: weights[order.entailment]! / total,
    neutral: weights[order.neutral]! / total,
    contradict: weights[order.contradiction]! / total,
  };
}
