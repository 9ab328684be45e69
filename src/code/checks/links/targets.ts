import { posix } from 'node:path';
import { languageOf } from '../../../documents/languages.js';
import type { Surroundings } from '../../codebase.js';
import { foldersAbove } from '../../files/path-tree.js';
import type { Site } from './site.js';

export interface Target {
  /** The paths from the root that a link may mean, likeliest first. */
  readonly readings: readonly string[];
  /** Whether the link is dead if none of them exists. A site also has routes that no file shows. */
  readonly mustExist: boolean;
}

/** `written` is a link without its anchor and query. Null where it says nothing of the project's files. */
export function targetOf(written: string, site: Site, project: Surroundings): Target | null {
  const own = inOwnRepository(written, project);
  if (own) return own;
  if (/^[\w+.-]+:|^www\.|^\/\/|[{}<>$*|@\\]/.test(written)) return null;
  const folder = posix.dirname(project.name);
  if (languageOf(project.name) === 'latex') return inLatex(written, project);
  const hasEnding = /\.\w+$/.test(written) && !/\.html?$/.test(written);
  if (written.startsWith('/')) {
    const bases = [site.root, '.', ...foldersAbove(project.name)];
    const readings = bases.flatMap((base) => sourcesOf(posix.join(base, written)));
    return { readings, mustExist: /\.(?:mdx?|rst)$/.test(written) };
  }
  const path = posix.join(folder, written).replace(/\/$/, '');
  if (path.startsWith('..')) return null;
  // A page's address is often a folder, which takes one more step to leave.
  const fromRoute = posix.join(project.name.replace(/\.\w+$/, ''), written);
  const isSite = site.renderer !== 'github';
  const isPage =
    /\.html$/.test(path) && /^(?:sphinx|mdbook)$/.test(site.renderer) && path.startsWith(`${site.root}/`);
  return {
    readings: [
      path,
      ...(isSite || !hasEnding ? [fromRoute] : []),
      ...(isSite ? [posix.join(site.root, written)] : []),
    ].flatMap(sourcesOf),
    mustExist: hasEnding || (isPage && !BUILT_PAGE.test(path)) || (folder === '.' && !/\.html?$/.test(path)),
  };
}

const BUILT_PAGE = /\/(?:genindex|py-modindex|search|print)\.html$|\/_\w+\//;

/** The files from which a site may build the page at `path`. */
function sourcesOf(path: string): string[] {
  const stem = path.replace(/\/$|\.html?$/, '');
  if (stem === path && /\.\w+$/.test(path)) return [path];
  const endings = ['.md', '.mdx', '.rst', '.txt', '.ipynb', '.adoc', '/index.md', '/README.md', '/index.rst'];
  return [path.replace(/\/$/, ''), ...endings.map((ending) => stem + ending)];
}

/** A README that is also shown by a registry links to its own repository by address. */
function inOwnRepository(address: string, { manifests, paths }: Surroundings): Target | null {
  const [, repository, path] =
    /^https?:\/\/github\.com\/([^/]+\/[^/]+)(?:\/(?:blob|tree)\/(?:main|master|HEAD)\/(.+?))?\/?$/.exec(
      address,
    ) ?? [];
  const own = manifests.find(
    (one) => one.repository !== undefined && one.repository === repository?.toLowerCase(),
  );
  // A package that is only a folder of its repository does not know the repository's files.
  if (!own || (own.file.name === 'package.json' && /"directory" *:/.test(own.file.text))) return null;
  const readmes = paths.namesIn('.').filter((name) => /^readme\.md$/i.test(name));
  return path ? { readings: [path], mustExist: true } : { readings: readmes, mustExist: false };
}

/** TeX adds the ending, and looks from the main file's folder and along `\graphicspath`, which may be set anywhere. */
function inLatex(written: string, { name, paths }: Surroundings): Target | null {
  const endings = ['', '.tex', '.pdf', '.png', '.jpg', '.jpeg', '.eps', '.svg', '.pgf', '.tikz'];
  const tails = endings.map((ending) => posix.normalize(written) + ending);
  const nearby = foldersAbove(name).flatMap((folder) => tails.map((tail) => posix.join(folder, tail)));
  if (nearby[0]!.startsWith('..') || written.startsWith('/')) return null;
  return { readings: [...nearby, ...tails.flatMap((tail) => paths.endingIn(tail))], mustExist: true };
}
