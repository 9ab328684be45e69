import type { Surroundings } from '../../codebase.js';
import { isRecordPath, opensWithVersion } from '../../files/records.js';
import { nameAt } from '../../page/chain.js';
import type { Page } from '../../page/page.js';
import type { StaleReference } from '../outcome.js';

const NOTE =
  /(?:version(?:added|changed)(?:::|\})|deprecated(?:::|\})|^[\W_]*(?:added|new|changed|introduced|since) in(?: version|:)?) +[*`]*v?(\d+\.\d+)(?!\d)/dgim;

/** "Added in 2.4", where the changelog goes from 2.3 to 3.0. A release is often numbered after its notes are written. */
export function skippedReleases({ document }: Page, project: Surroundings): StaleReference[] {
  return [...document.text.matchAll(NOTE)].flatMap((match) => {
    const { text, span } = nameAt(match[1]!, match.indices![1]![0]);
    const { mentioned, released } = project.table.once('releases', () => releasesOf(project));
    if (mentioned.has(text)) return [];
    const [major = 0, minor = 0] = text.split('.').map(Number);
    // A changelog may leave out its oldest and newest releases, so those on both sides must be there.
    const next = [`${major}.${minor + 1}`, `${major + 1}.0`].find((version) => released.has(version));
    if (!next || !released.has(`${major}.${minor - 1}`)) return [];
    const message = `The project's changelog has no release ${text}. It goes from ${major}.${minor - 1} to ${next}.`;
    return [{ span, message, isGuess: true, isWrongValue: true }];
  });
}

/** Versions as major.minor: those that open a line of a changelog, and all that it mentions. */
function releasesOf({ index }: Surroundings): Record<'mentioned' | 'released', Set<string>> {
  const records = index.all().filter(({ name }) => isRecordPath(name.replace(/\d{4}-(?=[^/]*$)/, ''), true));
  const lines = records.flatMap(({ name, text }) => [name, ...text.split('\n')]);
  const versionsIn = (text: string): string[] => text.match(/(?<![\d.])\d+\.\d+/g) ?? [];
  return {
    mentioned: new Set(lines.flatMap(versionsIn)),
    released: new Set(lines.filter(opensWithVersion).flatMap((line) => versionsIn(line).slice(0, 1))),
  };
}
