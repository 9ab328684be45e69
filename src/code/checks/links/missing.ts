import { posix } from 'node:path';
import type { Span } from '../../../core/places.js';
import type { StaleReference } from '../outcome.js';
import type { Surroundings } from '../../codebase.js';
import { isSlip, Spellings } from '../../files/spellings.js';

const spellings = new WeakMap<readonly string[], Spellings>();

/** The finding for a path that leads nowhere. `written` is how the document has it, within `span`. */
export function missingFile(
  path: string,
  written: string,
  span: Span,
  text: string,
  project: Surroundings,
): StaleReference | null {
  const [folder, name] = [posix.dirname(path), posix.basename(path)];
  const siblings = project.paths.namesIn(folder);
  if (!spellings.has(siblings)) spellings.set(siblings, new Spellings(siblings));
  const alike = spellings.get(siblings)!.nearestTo(name);
  // A picture is not a mistyping of the script that draws it.
  const nearest = alike && ['', posix.extname(alike)].includes(posix.extname(name)) ? alike : undefined;
  const hasKin = folder !== '.' && siblings.some((sibling) => posix.extname(sibling) === posix.extname(name));
  const hasMoved =
    /\.(?:mdx?|rst)$/.test(name) &&
    !/^(?:readme|index)\./i.test(name) &&
    project.paths.endingIn(name).length > 0;
  const mayBeLeftOut = isUnpacked(path, project);
  if (mayBeLeftOut && !alike && !hasKin && !hasMoved) return null;
  const offset = text.slice(span.start, span.end).indexOf(written);
  const start = span.start + offset;
  return {
    span: offset < 0 ? span : { start, end: start + written.length },
    message: `The project has no file "${path}".`,
    isGuess:
      mayBeLeftOut && !(nearest && isSlip(name, nearest) && posix.extname(name) === posix.extname(nearest)),
    ...(offset >= 0 && nearest && { replacement: written.replace(/[^/]+\/?$/, () => nearest) }),
  };
}

/** A published package leaves out files that its README rightly links to. */
function isUnpacked(missing: string, { paths, manifests }: Surroundings): boolean {
  // Some packages ship their .gitignore, and then lack whole folders, their tests among them.
  const lacksFolders =
    missing.includes('/') &&
    !paths.hasFolder(missing.split('/')[0]!) &&
    !paths.hasFolder('.github') &&
    !['test', 'tests', 'spec'].some((name) => paths.hasFolder(name));
  const isCheckout =
    ['package-lock.json', 'yarn.lock', 'pnpm-lock.yaml'].some((name) => paths.has(name)) ||
    (paths.has('.gitignore') && !lacksFolders);
  return (
    paths.has('PKG-INFO') ||
    paths.has('Cargo.toml.orig') ||
    (!isCheckout && manifests.some(({ isPublished }) => isPublished))
  );
}
