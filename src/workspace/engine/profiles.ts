import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../../models/store/folder.js';
import { MaieuticError } from '../../core/errors.js';
import { type Profile, PROFILE_KEYS, shippedProfile } from '../../reasoning/calibration/profile.js';
import { saveFile } from '../../system/replace-file.js';

/** The profile that `maieutic calibrate` fitted for a model, or else the one that ships for it. */
export function loadProfile(model: string): Profile {
  const path = profilePath(model);
  if (!existsSync(path)) return shippedProfile(model);
  try {
    const { version, profile } = JSON.parse(readFileSync(path, 'utf8')) as {
      version: unknown;
      profile: Profile;
    };
    if (version === 1 && PROFILE_KEYS.every((key) => Number.isFinite(profile[key]))) return profile;
  } catch {
    // Reported below, like any other damage.
  }
  throw new MaieuticError(
    'bad-profile',
    `The profile ${path} is damaged, or from a newer Maieutic. Delete it, or run maieutic calibrate again.`,
  );
}

/** Returns the file's path. */
export async function saveProfile(model: string, profile: Profile): Promise<string> {
  await saveFile(profilePath(model), `${JSON.stringify({ version: 1, model, profile }, null, 2)}\n`);
  return profilePath(model);
}

function profilePath(model: string): string {
  return join(
    cacheFolder(),
    'profiles',
    `${createHash('sha256').update(model).digest('hex').slice(0, 16)}.json`,
  );
}
