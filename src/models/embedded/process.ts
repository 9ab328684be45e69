import type { Judgement, Likelihood, Prompt, WriteRequest, Written } from '../../core/ports.js';
import type { ServedCall } from '../child/protocol.js';
import { serve } from '../child/serve.js';
import type { Conversion, Converter, Piece } from './convert/converter.js';
import { loadModel, startLlama, type LoadedModel, type ModelFile } from './loaded-model.js';

let loading: Promise<LoadedModel> | undefined;

/** A child serves one model. A load that failed is tried again by the next call. */
function load(file: ModelFile): Promise<LoadedModel> {
  return (loading ??= loadModel(file).catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

let converting: Promise<Converter> | undefined;

/** A child serves one conversion. */
const converter = (conversion: Conversion): Promise<Converter> =>
  (converting ??= import('./convert/converter.js').then(({ Converter }) => Converter.start(conversion)));

const methods = {
  async start(): Promise<void> {
    await startLlama();
  },
  async convertFolder(conversion: Conversion, { progress, signal }: ServedCall): Promise<void> {
    await (await converter(conversion)).convertFolder(progress, signal);
  },
  async convertPiece(input: { conversion: Conversion; piece: Piece }): Promise<number> {
    return (await converter(input.conversion)).convertPiece(input.piece);
  },
  async load(file: ModelFile): Promise<void> {
    await load(file);
  },
  async write(input: { file: ModelFile; request: WriteRequest }, { signal }: ServedCall): Promise<Written> {
    return (await load(input.file)).write(input.request, signal);
  },
  async judge(input: { file: ModelFile; prompt: Prompt }, { signal }: ServedCall): Promise<Judgement> {
    return (await load(input.file)).judge(input.prompt, signal);
  },
  async likelihood(
    input: { file: ModelFile; prompt: Prompt; text: string },
    { signal }: ServedCall,
  ): Promise<Likelihood> {
    return (await load(input.file)).likelihood(input.prompt, input.text, signal);
  },
};

export type EmbeddedMethods = typeof methods;

serve(methods);
