import { posix } from 'node:path';
import { someOf } from '../../../core/some-of.js';
import type { Mention } from '../../../documents/document.js';
import type { StaleReference } from '../outcome.js';
import type { Page } from '../../page/page.js';
import type { Surroundings } from '../../codebase.js';
import { isSlip } from '../../files/spellings.js';
import { missingFile } from './missing.js';

export interface CheckedPaths {
  readonly stale: StaleReference[];
  readonly notices: readonly string[];
}

/** Paths in inline code that lead nowhere. It is a guess where the file may be one that readers make. */
export async function checkPaths(page: Page, project: Surroundings): Promise<CheckedPaths> {
  const stale: StaleReference[] = [];
  const unchecked = new Set<string>();
  for (const line of page.lines) {
    if (!line.isAboutNow || OF_THE_READER.test(line.sentence.text)) continue;
    for (const code of line.mentions.filter(({ kind }) => kind === 'code')) {
      await project.pause();
      const path = await missingPath(code, project);
      const found = path && missingFile(path, code.text, code.span, page.document.text, project);
      if (!found) continue;
      const isMistyped = isSlip(posix.basename(path), posix.basename(found.replacement ?? path));
      if (mayBeReaders(path, project) && !isMistyped) unchecked.add(path);
      else
        stale.push({
          ...found,
          isGuess: found.isGuess || !project.paths.hasFolder(posix.dirname(path)) || isInCommonFolder(path),
        });
    }
  }
  const notice = `Not in the project, and not reported, since a manual may mean its reader's own files: ${someOf([...unchecked])}.`;
  return { stale, notices: unchecked.size > 0 ? [notice] : [] };
}

const OF_THE_READER =
  /\b(?:your|create[sd]?|example|e\.g|such as|like|say|generate[sd]?|writes?|written|outputs?|would|match(?:es)?)\b/i;

/** Readers have folders of these names too. */
const isInCommonFolder = (path: string): boolean => /^(?:docs?|tests?|config)\//.test(path);

/** A manual's tutorial has its readers write tests and settings, and names patterns such as `releases/A.B.txt`. */
const mayBeReaders = (path: string, { name }: Surroundings): boolean =>
  /(?:^|\/)docs?\//.test(name) && isInCommonFolder(path) && !/\.(?:mdx?|rst)$/.test(path);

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
