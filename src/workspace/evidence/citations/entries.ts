import { z } from 'zod';
import type { ProjectFile } from '../../../code/files/project-file.js';

/** A work in a bibliography. */
export interface Entry {
  /** The file that lists it. */
  readonly listedIn: string;
  readonly title?: string;
  readonly doi?: string;
  readonly arxiv?: string;
  readonly url?: string;
  /** What may be the path of a copy. */
  readonly files: readonly string[];
}

export type Entries = ReadonlyMap<string, Entry>;

const parsed = new WeakMap<ProjectFile, Promise<Entries | undefined>>();

/** By key, from BibTeX, CSL JSON or a LaTeX file's `\bibitem`s. Undefined for JSON that is no bibliography. */
export function entriesOf(file: ProjectFile): Promise<Entries | undefined> {
  const parse = /\.bib$/i.test(file.name) ? fromBibtex : /\.json$/i.test(file.name) ? fromCsl : fromBibitems;
  if (!parsed.has(file)) parsed.set(file, Promise.resolve(parse(file)));
  return parsed.get(file)!;
}

async function fromBibtex({ path, text }: ProjectFile): Promise<Entries> {
  const { parseAsync } = await import('@retorquere/bibtex-parser');
  const { entries } = await parseAsync(text, { sentenceCase: false, english: false, unsupported: 'ignore' });
  return new Map(
    entries.flatMap(({ key, fields }) => {
      const field = (name: string): string | undefined => {
        const value: unknown = fields[name];
        return typeof value === 'string' ? value.replace(/\\([_%&#])/g, '$1') : undefined;
      };
      const isPreprint = /arxiv/i.test(field('archiveprefix') ?? field('eprinttype') ?? '');
      const entry: Entry = {
        listedIn: path,
        title: field('title')?.replace(/<[^<>]*>/g, ''),
        doi: field('doi'),
        arxiv: isPreprint ? field('eprint') : /arXiv:(\S+)/i.exec(field('journal') ?? '')?.[1],
        url: field('url') ?? /https?:\/\/[^\s"<>{}]+/.exec(field('howpublished') ?? '')?.[0],
        files: pathsIn(field('file') ?? ''),
      };
      return [key, ...(field('ids')?.split(',') ?? [])].map((name) => [name.trim(), entry] as const);
    }),
  );
}

/** Zotero and JabRef write `description:path:type`, and Better BibTeX the bare path. Semicolons part several. */
function pathsIn(field: string): string[] {
  return field
    .split(/(?<!\\);/)
    .map((item) => {
      const parts = item.split(/(?<!\\):/);
      return (parts.length >= 3 ? parts[1]! : item).replace(/\\([\\:;])/g, '$1').trim();
    })
    .filter(Boolean);
}

const optional = z.string().optional().catch(undefined);
const CSL = z.array(
  z.object({
    id: z.union([z.string(), z.number()]),
    title: optional,
    DOI: optional,
    URL: optional,
    file: optional,
  }),
);

function fromCsl({ path, text }: ProjectFile): Entries | undefined {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return undefined;
  }
  const items = CSL.safeParse(json).data;
  return (
    items &&
    new Map(
      items.map(({ id, title, DOI, URL, file = '' }) => [
        String(id),
        { listedIn: path, title, doi: DOI, url: URL, files: pathsIn(file) },
      ]),
    )
  );
}

function fromBibitems({ path, text }: ProjectFile): Entries {
  const items = text.matchAll(/\\bibitem\s*(?:\[[^\]]{0,500}\])?[\s%]*\{([^{}]+)\}/g);
  return new Map(Array.from(items, ([, key]) => [key!.trim(), { listedIn: path, files: [] }]));
}
