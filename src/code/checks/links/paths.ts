import { posix } from 'node:path';
import type { Mention } from '../../../documents/document.js';
import type { StaleReference } from '../outcome.js';
import type { Page } from '../../page/page.js';
import type { Surroundings } from '../../codebase.js';
import { missingFile } from './missing.js';

/** Paths in inline code that lead nowhere. It is a guess where the file may be one that readers make. */
export async function stalePaths(page: Page, project: Surroundings): Promise<StaleReference[]> {
  const stale: StaleReference[] = [];
  for (const line of page.lines) {
    if (!line.isAboutNow || OF_THE_READER.test(line.sentence.text)) continue;
    for (const code of line.mentions.filter(({ kind }) => kind === 'code')) {
      await project.pause();
      const path = await missingPath(code, project);
      const found = path && missingFile(path, code.text, code.span, page.document.text, project);
      if (found && !isMadeByReader(path, project))
        stale.push({
          ...found,
          isGuess: found.isGuess || !project.paths.hasFolder(posix.dirname(path)) || isOfManual(path),
        });
    }
  }
  return stale;
}

const OF_THE_READER =
  /\b(?:your|create[sd]?|example|e\.g|such as|like|say|generate[sd]?|writes?|written|outputs?|would|match(?:es)?)\b/i;

/** Readers have folders of these names too. */
const isOfManual = (path: string): boolean => /^(?:docs?|tests?|config)\//.test(path);

/** A manual's tutorial has its readers write tests and settings, and names patterns such as `releases/A.B.txt`. */
const isMadeByReader = (path: string, { name }: Surroundings): boolean =>
  /(?:^|\/)docs?\//.test(name) && isOfManual(path) && !/\.(?:mdx?|rst)$/.test(path);

async function missingPath({ text }: Mention, project: Surroundings): Promise<string | undefined> {
  if (!/^(?:\.\/)?[\w.-]+(?:\/[\w.-]+)+\.[a-z]{1,5}$/i.test(text)) return undefined;
  const tail = posix.normalize(text);
  const homes = [
    '.',
    posix.dirname(project.name),
    ...project.manifests.slice(0, 1).map(({ file }) => posix.dirname(file.name)),
  ];
  // Unless its first folder is the project's, it is a path in some other project.
  const home = homes.find((one) => project.paths.hasFolder(posix.join(one, tail.split('/')[0]!)));
  if (home === undefined || tail.startsWith('..') || project.paths.endingIn(tail).length > 0)
    return undefined;
  for (const one of homes) if (await project.exists(posix.join(one, tail))) return undefined;
  // A path that the code spells out is one that it makes or looks for.
  return project.index.codeHolds(tail) ? undefined : posix.join(home, tail);
}
