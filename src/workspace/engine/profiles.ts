import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../../models/store/folder.js';
import { VERIFIER_MODEL } from '../../models/verifier/catalog.js';
import { MaieuticError } from '../../core/errors.js';
import {
  DEFAULT_PROFILE,
  type Profile,
  PROFILE_KEYS,
  shippedProfile,
  upgradeProfile,
} from '../../reasoning/calibration/profile.js';
import { saveFile } from '../../system/replace-file.js';

export const STALE_PROFILE =
  "This model's profile was fitted with another verifier, so its probabilities may be off. Run maieutic calibrate again.";

/** The profile that `maieutic calibrate` fitted for a model, or else the one that ships for it. */
export function loadProfile(model: string): { profile: Profile; isStale: boolean } {
  const path = profilePath(model);
  if (!existsSync(path)) return { profile: shippedProfile(model), isStale: false };
  try {
    const stored = JSON.parse(readFileSync(path, 'utf8')) as Record<string, unknown>;
    const { version, verifier } = stored;
    const profile = upgradeProfile(stored.profile) as Profile;
    if (version === 1 && PROFILE_KEYS.every((key) => Number.isFinite(profile[key])))
      return { profile, isStale: verifier !== VERIFIER_MODEL.name };
  } catch {
    // Reported below, like any other damage.
  }
  throw new MaieuticError(
    'bad-profile',
    `The profile ${path} is damaged, or from a newer Maieutic. Delete it, or run maieutic calibrate again.`,
  );
}

/** Whether a model has a profile of its own, fitted with today's verifier. */
export function isCalibrated(model: string): boolean {
  try {
    const { profile, isStale } = loadProfile(model);
    return profile !== DEFAULT_PROFILE && !isStale;
  } catch {
    return false;
  }
}

/** Returns the file's path. */
export async function saveProfile(model: string, profile: Profile): Promise<string> {
  const stored = { version: 1, model, verifier: VERIFIER_MODEL.name, profile };
  await saveFile(profilePath(model), `${JSON.stringify(stored, null, 2)}\n`);
  return profilePath(model);
}

function profilePath(model: string): string {
  return join(
    cacheFolder(),
    'profiles',
    `${createHash('sha256').update(model).digest('hex').slice(0, 16)}.json`,
  );
}
