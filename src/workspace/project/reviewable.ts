import { stat } from 'node:fs/promises';
import picomatch from 'picomatch';
import {
  endingOf,
  isDocument,
  isOfficeDocument,
  isUnreadDocument,
  languageOf,
} from '../../documents/languages.js';
import { isSecretFile, SECRET_FILE_NOTICE } from '../../documents/secrets/files.js';
import { portablePath } from '../../system/paths.js';
import { listFiles } from './files.js';
import type { Project } from './project.js';

/** A file that a review of its folder takes, or that it leaves out and names. */
export interface Reviewable {
  readonly path: string;
  /** Why it is not read, as a sentence. */
  readonly leftOut?: string;
}

type Selection = Pick<Project, 'root' | 'include' | 'exclude'>;

/** What "review this folder" means: the listed files that the project includes and does not exclude. */
export async function listReviewable(
  project: Selection,
  folder = project.root,
  signal?: AbortSignal,
): Promise<Reviewable[]> {
  const isSelected = selectedBy(project);
  return (await listCandidates(folder, Infinity, signal)).filter(isSelected);
}

/** All that is not ignored under a folder, whatever a project would choose of it. */
export async function listCandidates(
  folder: string,
  depth?: number,
  signal?: AbortSignal,
): Promise<Candidate[]> {
  const links: string[] = [];
  const files = await listFiles(folder, { depth, onLink: (path) => links.push(path) }, signal);
  const candidates = files.map((path): Candidate => {
    if (isSecretFile(portablePath(folder, path))) return { path, leftOut: SECRET_FILE_NOTICE };
    if (!isUnreadDocument(path)) return { path };
    if (isOfficeDocument(path))
      return {
        path,
        leftOut: `Files ending in .${endingOf(path)} are not reviewed with their folder, so this one was left out. Name it to "maieutic review", or exclude it.`,
      };
    const leftOut = `Files ending in .${endingOf(path)} are not reviewed, so this one was left out. Save it as Markdown, HTML or plain text, or exclude it.`;
    return { path, leftOut };
  });
  for (const path of links) {
    const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
    candidates.push({
      path,
      isFolder,
      leftOut: 'Symbolic links are not followed, so this one was left out.',
    });
  }
  return candidates;
}

export interface Candidate extends Reviewable {
  /** Set for a link to a folder, which may hold documents of any kind. */
  readonly isFolder?: boolean;
}

export function selectedBy(project: Selection): (candidate: Candidate) => boolean {
  const isIncluded = project.include && matcher(project.root, project.include);
  const isExcluded = excludedBy(project);
  return ({ path, isFolder }) => {
    const isOfKind =
      isFolder || isUnreadDocument(path) || (isIncluded ? !!languageOf(path) : isDocument(path));
    return isOfKind && (isIncluded?.(path) ?? true) && !isExcluded(path);
  };
}

export function excludedBy({ root, exclude }: Selection): (path: string) => boolean {
  return matcher(root, exclude);
}

/** As in .gitignore, a glob with no slash matches at any depth, and one that matches a folder covers its content. */
function matcher(root: string, globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.flatMap((glob) => {
    const name = glob.replace(/\/$/, '');
    const pattern = name.includes('/') ? name.replace(/^\.?\//, '') : `**/${name}`;
    return [pattern, `${pattern}/**`];
  });
  const matches = picomatch(patterns, { dot: true });
  return (path) => matches(portablePath(root, path));
}
