import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { Mention } from '../../documents/document.js';
import { anchorChecker } from './anchors.js';
import { nearestTo } from './near-miss.js';
import type { StaleReference, Surroundings } from './outcome.js';
import type { Line, Page } from './page.js';

/** Links and paths that lead nowhere. */
export async function stalePaths(page: Page, project: Surroundings): Promise<StaleReference[]> {
  const stale: (StaleReference | null)[] = [];
  const staleAnchor = anchorChecker(page.document);
  for (const mention of page.document.mentions.filter(({ kind }) => kind === 'link')) {
    await project.pause();
    stale.push(mention.text.startsWith('#') ? staleAnchor(mention) : await staleLink(mention, page, project));
  }
  for (const line of page.lines.filter(({ isAboutNow }) => isAboutNow)) {
    for (const mention of line.mentions.filter(({ kind }) => kind === 'code')) {
      await project.pause();
      stale.push(await stalePath(mention, line, page, project));
    }
  }
  return stale.filter((reference) => reference !== null);
}

async function staleLink(link: Mention, page: Page, project: Surroundings): Promise<StaleReference | null> {
  const written = link.text.replace(/[#?].*/s, '');
  // Other schemes, templates and a site's own routes say nothing of files.
  if (!/^[^/\\]/.test(written) || /^[\w+.-]+:|^www\.|[{}<>$*|@]|%(?![\da-f]{2})/i.test(written)) return null;
  const target = unescape(written);
  const folder = posix.dirname(project.name);
  const path = posix.join(folder, target).replace(/\/$/, '');
  const isRoute = !/\.\w+$/.test(path) || /\.html?$/.test(path);
  if (path.startsWith('..') || (isRoute && (folder !== '.' || /\.html?$/.test(path)))) return null;
  const readings = [path, posix.normalize(target), ...(isRoute ? [`${path}.md`] : [])];
  for (const reading of readings) if (await project.exists(reading)) return null;
  return missing(link, written, path, page, project);
}

async function stalePath(
  code: Mention,
  line: Line,
  page: Page,
  project: Surroundings,
): Promise<StaleReference | null> {
  const written = code.text.trim();
  if (
    !/^(?:\.\/)?[\w.-]+(?:\/[\w.-]+)+\.[a-z]{1,5}$/i.test(written) ||
    OF_THE_READER.test(line.sentence.text)
  )
    return null;
  const tail = posix.normalize(written);
  const homes = [
    '.',
    posix.dirname(project.name),
    ...project.manifests.slice(0, 1).map(({ file }) => posix.dirname(file.name)),
  ];
  const paths = homes.map((home) => posix.join(home, tail));
  for (const path of paths) if (path.startsWith('..') || (await project.exists(path))) return null;
  if ([...project.paths].some((path) => path.endsWith(`/${tail}`))) return null;
  // A path that the code spells out is one that it makes or looks for.
  if (project.index.codeHolds(tail)) return null;
  // Unless its first folder is the project's, it is a path in some other project.
  const path = paths.find(
    (candidate) => filesUnder(candidate.slice(0, -tail.length) + tail.split('/')[0], project).length > 0,
  );
  return path ? missing(code, written, path, page, project) : null;
}

const OF_THE_READER =
  /\b(?:your|create[sd]?|example|e\.g|such as|like|say|generate[sd]?|writes?|written|outputs?|would|match(?:es)?)\b/i;

function missing(
  mention: Mention,
  written: string,
  path: string,
  page: Page,
  project: Surroundings,
): StaleReference | null {
  const folder = posix.dirname(path);
  const name = posix.basename(path);
  const siblings = filesUnder(folder, project).filter((other) => posix.dirname(other) === folder);
  const nearest = nearestTo(
    name,
    siblings.map((sibling) => posix.basename(sibling)),
  );
  const hasKin = folder !== '.' && siblings.some((sibling) => posix.extname(sibling) === posix.extname(name));
  if (isUnpacked(project) && !nearest && !hasKin) return null;
  const start = page.document.text.indexOf(written, mention.span.start);
  const isLocated = start >= 0 && start < mention.span.end;
  return {
    span: isLocated ? { start, end: start + written.length } : mention.span,
    message: `The project has no file "${path}".`,
    replacement: isLocated && nearest ? written.replace(/[^/]+\/?$/, () => nearest) : undefined,
  };
}

function filesUnder(folder: string, { paths }: Surroundings): string[] {
  return [...paths].filter((path) => folder === '.' || path.startsWith(`${folder}/`));
}

/** A published package leaves out files that its README rightly links to. */
function isUnpacked({ paths, manifests }: Surroundings): boolean {
  const isCheckout = ['.gitignore', 'package-lock.json', 'yarn.lock', 'pnpm-lock.yaml'].some((name) =>
    paths.has(name),
  );
  return (
    paths.has('PKG-INFO') ||
    paths.has('Cargo.toml.orig') ||
    (!isCheckout && manifests.some(({ isPublished }) => isPublished))
  );
}
