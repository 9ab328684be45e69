import { join } from 'node:path';
import { AnswerStore } from '../../models/cache/answer-store.js';
import { cachedEmbedder } from '../../models/cache/cached-embedder.js';
import { cachedLanguageModel } from '../../models/cache/cached-language-model.js';
import { cachedVerifier } from '../../models/cache/cached-verifier.js';
import type { Identified } from '../../models/cache/identified.js';
import type { LocalModel } from '../../models/child/local-model.js';
import { createEmbeddedModel } from '../../models/embedded/embedded-model.js';
import { createEmbedder } from '../../models/embedder/embedder.js';
import { createServiceModel } from '../../models/services/service-model.js';
import { answersFolder } from '../../models/store/folder.js';
import type { StoreHost } from '../../models/store/host.js';
import { createVerifier } from '../../models/verifier/verifier.js';
import type { LanguageModel, Models } from '../../core/ports.js';
import type { EngineSettings } from './settings.js';

export interface EngineHost extends StoreHost {
  /** Takes the place of the language model that the settings name. */
  readonly language?: Identified<LanguageModel>;
  /** Carries requests to services on other machines, for a host that has proxy settings of its own. */
  readonly fetch?: typeof fetch;
  /** Hears of each reply that the cache would not keep. Nor should anything be kept that rests on one. */
  readonly onNoAnswer?: () => void;
}

/** The models that `settings` name, behind the cache. Nothing is loaded or sent until an answer is missing. */
export function connectModels(settings: EngineSettings, host: EngineHost): Models & LocalModel {
  const language = languageModel(settings, host);
  const verifier = createVerifier(host);
  const embedder = createEmbedder(host);
  const all = [language, verifier, embedder];
  const lifetime: LocalModel = {
    wake: () => all.forEach((model) => model.wake?.()),
    dispose: () => all.forEach((model) => model.dispose?.()),
  };
  if (settings.cache === false)
    return { language, verifier, embedder: cachedEmbedder(embedder), ...lifetime };
  const store = (name: string): AnswerStore => new AnswerStore(join(answersFolder(), name));
  return {
    language: cachedLanguageModel(language, store('language'), host.onNoAnswer),
    verifier: cachedVerifier(verifier, store('verifier')),
    embedder: cachedEmbedder(embedder, store('embedder')),
    ...lifetime,
  };
}

export function languageModel(
  settings: EngineSettings,
  host: EngineHost,
): Identified<LanguageModel> & Partial<LocalModel> {
  const { baseUrl, model } = settings;
  if (host.language) return host.language;
  if (baseUrl !== undefined) return createServiceModel({ ...settings, baseUrl, fetch: host.fetch });
  return createEmbeddedModel(model, host);
}
