import { checkClaim } from '../../reasoning/check.js';
import type { Models } from '../../core/ports.js';
import type { Report } from '../../reasoning/report/report.js';
import type { CheckOptions, CheckRequest } from '../../reasoning/request.js';
import { connectModels, type EngineHost } from './models.js';
import { loadProfile } from './profiles.js';
import type { EngineSettings } from './settings.js';

export interface Engine {
  readonly models: Models;
  check(request: CheckRequest, options: CheckOptions, signal: AbortSignal): Promise<Report>;
  dispose(): void;
}

/** Wires settings to models. Nothing is loaded, fetched or started until a check needs it. */
export function createEngine(settings: EngineSettings, host: EngineHost): Engine {
  const models = connectModels(settings, host);
  return {
    models,
    check: (request, options, signal) =>
      checkClaim(request, models, { profileFor: loadProfile, ...options }, signal),
    dispose: () => void models.dispose(),
  };
}
