import { mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { obtainModel, type Prepare } from '../../src/models/store/store.js';
import { VERIFIER_MODEL } from '../../src/models/verifier/catalog.js';
import type { Arithmetic } from '../../src/models/verifier/graph.js';
import type { OnnxWriter } from '../../src/models/verifier/onnx-writer.js';
import { prepareVerifier } from '../../src/models/verifier/prepare.js';

/** The store keeps only what it has prepared, so the publisher's files are kept as a variant of their own. */
const PUBLISHED = { ...VERIFIER_MODEL, name: `${VERIFIER_MODEL.name}:published`, format: 'safetensors' };

const keepFiles: Prepare = async (rawFolder, outFolder) => {
  for (const { path } of PUBLISHED.files) await rename(join(rawFolder, path), join(outFolder, path));
};

/** Prepares the verifier with this arithmetic in a folder that lasts as long as `use`. */
export async function withBuild<Result>(
  createArithmetic: (onnx: OnnxWriter) => Arithmetic,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const published = await obtainModel(PUBLISHED, keepFiles, {}, new AbortController().signal);
  const folder = await mkdtemp(join(tmpdir(), 'maieutic-verifier-'));
  try {
    await prepareVerifier(published, folder, () => undefined, createArithmetic);
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}
