import { createEmbeddedModel } from '../../models/embedded/embedded-model.js';
import { createEmbedder } from '../../models/embedder/embedder.js';
import { cacheFolder } from '../../models/store/folder.js';
import { formatBytes } from '../../models/store/host.js';
import { listStoredModels, removeStoredModel } from '../../models/store/stored-models.js';
import { createVerifier } from '../../models/verifier/verifier.js';
import { plainText } from '../../presentation/plain-text.js';
import { MaieuticError } from '../../core/errors.js';
import { EXIT } from '../exit.js';
import { downloadProgress } from '../progress.js';

export async function list(): Promise<number> {
  const models = await listStoredModels();
  console.log(`${models.length > 0 ? 'Models' : 'No models'} in ${cacheFolder()}`);
  for (const { name, bytes, key } of models) {
    console.log(
      `${formatBytes(bytes).padStart(8)}  ${plainText(name)}  (${plainText(key ? `${key.revision.slice(0, 7)}, ${key.format}` : 'unfinished')})`,
    );
  }
  return EXIT.clean;
}

export async function download(name: string | undefined, signal: AbortSignal): Promise<number> {
  const host = { onProgress: downloadProgress() };
  const path = await createEmbeddedModel(name, host).weightsPath(signal);
  const verifier = createVerifier(host);
  // Scoring a pair fetches the verifier, and shows that it runs.
  await verifier
    .relate([{ premise: 'It rains.', hypothesis: 'It is wet.' }], signal)
    .finally(() => verifier.dispose());
  const embedder = createEmbedder(host);
  await embedder.embed(['It rains.'], signal).finally(() => embedder.dispose());
  console.log(path);
  return EXIT.clean;
}

export async function remove(name: string, signal: AbortSignal): Promise<number> {
  const removed = await removeStoredModel(name, signal);
  if (removed.length === 0) {
    throw new MaieuticError('unknown-model', `${name} is not stored. "maieutic models" lists the names.`);
  }
  console.log(`Removed ${name} (${formatBytes(removed.reduce((sum, { bytes }) => sum + bytes, 0))}).`);
  return EXIT.clean;
}
