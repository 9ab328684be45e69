import { Tokenizer } from '@huggingface/tokenizers';
import { LRUCache } from 'lru-cache';
import { MaieuticError } from '../../core/errors.js';
import type { Pair } from '../../core/ports.js';
import { MOST_TOKENS } from './architecture.js';

/** The parts of the publisher's tokenizer.json that are changed here. Its hash is pinned. */
export interface TokenizerFile {
  readonly model: { readonly vocab: readonly (readonly [piece: string, score: number])[] };
  readonly added_tokens: readonly { readonly id: number; readonly content: string }[];
}

const FRAME_TOKENS = 3;
/** A premise cut to less than this would be judged on a fragment. */
const FEWEST_PREMISE_TOKENS = 32;
/** No piece of the vocabulary is longer, so text beyond this many characters a token cannot fit. */
const MOST_TOKEN_CHARACTERS = 32;
const REMEMBERED_TEXTS = 256;

/** Turns a pair into `[CLS] premise [SEP] hypothesis [SEP]`, cutting the end of a premise that does not fit. */
export function createPairTokenizer(file: TokenizerFile): (pair: Pair) => number[] {
  const special = new Map(file.added_tokens.map(({ content, id }) => [content, id]));
  const start = special.get('[CLS]')!;
  const separator = special.get('[SEP]')!;
  // Control tokens are ordinary pieces too. Text never holds a tab once normalised, so none can match these.
  const vocab = file.model.vocab.map(([piece, score]) => [special.has(piece) ? `\t${piece}` : piece, score]);
  const tokenizer = new Tokenizer({ ...file, added_tokens: [], model: { ...file.model, vocab } }, {});

  // A tree's statements each meet many others.
  const remembered = new LRUCache<string, number[]>({ max: REMEMBERED_TEXTS });
  const tokenize = (text: string): number[] => {
    const start = text.replace(/\s+/g, ' ').slice(0, MOST_TOKENS * MOST_TOKEN_CHARACTERS);
    const ids = remembered.get(start) ?? tokenizer.encode(start, { add_special_tokens: false }).ids;
    remembered.set(start, ids);
    return ids;
  };

  return (pair) => {
    const premise = tokenize(pair.premise);
    const hypothesis = tokenize(pair.hypothesis);
    const room = MOST_TOKENS - FRAME_TOKENS - hypothesis.length;
    if (room < Math.min(premise.length, FEWEST_PREMISE_TOKENS)) {
      const most = MOST_TOKENS - FRAME_TOKENS - FEWEST_PREMISE_TOKENS;
      throw new MaieuticError(
        'too-long',
        `The statement is longer than the ${most} tokens that the verifier reads. Check it in smaller parts.`,
      );
    }
    return [start, ...premise.slice(0, room), separator, ...hypothesis, separator];
  };
}
