import type { Profile } from '../../reasoning/calibration/profile.js';
import { checkClaim } from '../../reasoning/check.js';
import type { Models } from '../../core/ports.js';
import type { LocalModel } from '../../models/child/local-model.js';
import type { Report } from '../../reasoning/report/report.js';
import type { CheckOptions, CheckRequest } from '../../reasoning/request.js';
import { connectModels, type EngineHost } from './models.js';
import { loadProfile, STALE_PROFILE } from './profiles.js';
import type { EngineSettings } from './settings.js';

export interface Engine extends LocalModel {
  readonly models: Models;
  check(request: CheckRequest, options: CheckOptions, signal: AbortSignal): Promise<Report>;
}

/** Wires settings to models. Nothing is loaded, fetched or started until a check needs it. */
export function createEngine(settings: EngineSettings, host: EngineHost): Engine {
  const models = connectModels(settings, host);
  return {
    models,
    async check(request, options, signal) {
      let loaded: ReturnType<typeof loadProfile> | undefined;
      const profileFor = (model: string): Profile => (loaded ??= loadProfile(model)).profile;
      const report = await checkClaim(request, models, { profileFor, ...options }, signal);
      return loaded?.isStale && report.method === 'maieutic'
        ? { ...report, notices: [...report.notices, STALE_PROFILE] }
        : report;
    },
    wake: () => models.wake(),
    dispose: () => void models.dispose(),
  };
}
