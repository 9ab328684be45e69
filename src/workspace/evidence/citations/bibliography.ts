import { basename, dirname, relative, resolve, sep } from 'node:path';
import type { ProjectFile } from '../../../code/files/project-file.js';
import type { ProseDocument } from '../../../documents/document.js';
import { languageOf } from '../../../documents/languages.js';
import type { EvidenceStore } from '../store.js';
import { entriesOf, type Entry } from './entries.js';

export interface Bibliography {
  entry(key: string): Entry | undefined;
  /** Why a key that it lacks may be right all the same, as a sentence. Empty where it may be no citation at all. */
  readonly doubt?: string;
}

/** The bibliographies that a document declares, or else all that the project and its sources have, nearest first. */
export async function bibliographyOf(
  document: ProseDocument,
  { index, listed }: EvidenceStore,
): Promise<Bibliography> {
  const folder = dirname(document.path);
  const distance = ({ path }: ProjectFile): number => relative(folder, path).split(sep).length;
  const all = index
    .all()
    .filter(listsWorks)
    .sort((a, b) => distance(a) - distance(b));
  const declared = declaredIn(document.text).map(
    (name) =>
      index.fileAt(resolve(folder, name)) ?? all.find(({ path }) => basename(path) === basename(name)),
  );
  const files = declared.length > 0 ? declared : all;
  const lists = await Promise.all(files.map(async (file) => file && entriesOf(file)));
  const entry = (key: string): Entry | undefined => lists.find((list) => list?.has(key))?.get(key);

  const keys = document.sentences.flatMap(({ citations = [] }) =>
    citations.filter(({ kind }) => kind === 'key'),
  );
  const isMeant =
    declared.length > 0 ||
    languageOf(document.path) !== 'markdown' ||
    all.some(({ isSource }) => isSource) ||
    keys.some(({ target }) => entry(target));
  // In a changelog, [@name] thanks a contributor.
  if (!isMeant) return { entry, doubt: '' };
  const isComplete =
    declared.length > 0
      ? lists.every((list) => list?.size)
      : lists.some(Boolean) &&
        [...listed.keys()].every((path) => !path.endsWith('.bib') || index.fileAt(path));
  return isComplete ? { entry } : { entry, doubt: NOT_FOUND };
}

const NOT_FOUND =
  'The bibliography was not found, or cannot be read. Name its BibTeX or CSL JSON file as a source.';

function listsWorks({ name, text }: ProjectFile): boolean {
  if (/\.json$/i.test(name)) return /^\s*\[/.test(text) && text.includes('"issued"');
  return /\.bib$/i.test(name) || (/\.(?:tex|bbl)$/i.test(name) && text.includes('\\bibitem'));
}

function declaredIn(text: string): string[] {
  const latex = text.matchAll(
    /^[^%\n]{0,200}\\(?:bibliography|addbibresource)(?:\[[^\]]{0,200}\])?\{([^{}]+)\}/gm,
  );
  const frontMatter = /^---\r?\n[^]*?\n---/.exec(text)?.[0] ?? '';
  const yaml = /^bibliography:(.*(?:\r?\n[ \t]*- .*)*)/m.exec(frontMatter)?.[1] ?? '';
  return [
    ...[...latex].flatMap(([, names]) =>
      names!.split(',').map((name) => name.trim().replace(/(?:\.bib)?$/, '.bib')),
    ),
    ...yaml
      .split(/\n[ \t]*- |[,[\]"']/)
      .map((name) => name.trim())
      .filter(Boolean),
  ];
}
