import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openSafetensors } from '../safetensors.js';
import { CONFIG_FILE, TOKENIZER_FILE } from '../onnx/files.js';
import { addClassifier, type Arithmetic } from './graph.js';
import { integerArithmetic } from './integer-arithmetic.js';
import { OnnxWriter } from './onnx-writer.js';

/** Turns the publisher's files into a folder that `loadScorer` opens. Benchmarks bring their own arithmetic. */
export async function prepareVerifier(
  rawFolder: string,
  outFolder: string,
  onProgress: (fraction: number) => void,
  createArithmetic: (onnx: OnnxWriter) => Arithmetic = integerArithmetic,
): Promise<void> {
  const weights = await openSafetensors(join(rawFolder, 'model.safetensors'));
  try {
    const onnx = new OnnxWriter(outFolder);
    onnx.output(
      'logits',
      await addClassifier({ onnx, weights, arithmetic: createArithmetic(onnx) }, onProgress),
    );
    onnx.finish();
  } finally {
    await weights.close();
  }
  for (const file of [CONFIG_FILE, TOKENIZER_FILE])
    await copyFile(join(rawFolder, file), join(outFolder, file));
}
