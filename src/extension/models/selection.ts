import type { EngineHost } from '../../workspace/engine/models.js';
import type { EngineSettings } from '../../workspace/engine/settings.js';
import { readLimits, type ModelChoice } from './model-settings.js';

/** What an engine is made from. */
export interface ModelSelection {
  readonly settings: EngineSettings;
  readonly host: Pick<EngineHost, 'language' | 'fetch'>;
}

export async function selectionOf(choice: ModelChoice, apiKey?: string): Promise<ModelSelection> {
  const limits = readLimits();
  const model = choice.name || undefined;
  switch (choice.source) {
    case 'embedded':
      return { settings: { ...limits, model }, host: {} };
    case 'server':
      // The editor's `fetch` applies its proxy settings and the system's certificates.
      return { settings: { ...limits, model, baseUrl: choice.baseUrl, apiKey }, host: { fetch } };
    case 'editor': {
      const { createEditorModel } = await import('./editor-model.js');
      return { settings: limits, host: { language: createEditorModel(choice.name, limits) } };
    }
  }
}
