import { SMALL_MODEL } from '../../../src/models/embedded/catalog.js';
import { createEmbeddedModel } from '../../../src/models/embedded/embedded-model.js';
import { EMBEDDER_MODEL } from '../../../src/models/embedder/catalog.js';
import { createEmbedder } from '../../../src/models/embedder/embedder.js';
import { missingBytes } from '../../../src/models/store/store.js';
import { VERIFIER_MODEL } from '../../../src/models/verifier/catalog.js';
import { createVerifier } from '../../../src/models/verifier/verifier.js';

/** Settings that run the real small language model. */
export const SMALL_MODEL_SETTINGS = {
  'maieutic.model.source': 'embedded',
  'maieutic.model.name': SMALL_MODEL.name,
  'maieutic.model.cache': false,
};

/** Settings that send every request to a stand-in from test/services/stand-in.ts. The verifier stays real. */
export function standInSettings({ baseUrl }: { readonly baseUrl: string }) {
  return {
    'maieutic.model.source': 'server',
    'maieutic.model.baseUrl': baseUrl,
    'maieutic.model.name': 'stand-in',
    'maieutic.model.cache': false,
  };
}

/** Fills an empty model cache, so that no test but the one about it meets the question before a download. */
export async function fetchSmallModels(): Promise<void> {
  if ((await missingBytes([VERIFIER_MODEL, EMBEDDER_MODEL, SMALL_MODEL])) === 0) return;
  const { signal } = new AbortController();
  const [verifier, language] = [createVerifier({}), createEmbeddedModel(SMALL_MODEL.name, {})];
  const embedder = createEmbedder({});
  try {
    await embedder.embed(['It rains.'], signal);
    await verifier.relate([{ premise: 'It rains.', hypothesis: 'It is wet.' }], signal);
    await language.weightsPath(signal);
  } finally {
    verifier.dispose();
    embedder.dispose();
    language.dispose();
  }
}
