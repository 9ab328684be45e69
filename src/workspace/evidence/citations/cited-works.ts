import { basename, dirname, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import type { Claim } from '../../../claims/claim.js';
import { isOpaque } from '../../../code/files/kinds.js';
import type { ProjectFile, ReadProse } from '../../../code/files/project-file.js';
import type { Citation, ProseDocument } from '../../../documents/document.js';
import { isDocument, packedFormatOf } from '../../../documents/languages.js';
import { passagesOf } from '../../../evidence/sources/file-passages.js';
import { coverage, termsOf } from '../../../language/terms.js';
import type { EvidenceStore } from '../store.js';
import type { Bibliography } from './bibliography.js';
import type { Entry } from './entries.js';
import type { LinkOptions, WebWorks } from './web-works.js';
import type { Cited, Found, Work } from './work.js';

const NOT_AT_HAND = 'No copy is in the project or its sources. Name the folder that holds it as a source.';
const NOT_FOLLOWED = 'It is on the web, and links are not followed.';

/** Finds what sentences cite. A file comes only from the store, and so under the rules for all evidence. */
export class CitedWorks {
  private readonly bibliographies = new WeakMap<
    ProseDocument,
    { version: number; found: Promise<Bibliography> }
  >();
  private readonly works = new WeakMap<ProjectFile, Promise<Work>>();
  private web: Promise<WebWorks> | undefined;

  constructor(
    private readonly store: EvidenceStore,
    private readonly read: ReadProse,
    private readonly links: LinkOptions | undefined,
    private readonly signal: AbortSignal,
  ) {}

  /** Without the links that only lead somewhere, such as to another page of the same manual. */
  async of({ document, sentence }: Claim, isOffline: boolean): Promise<Cited[]> {
    const links = isOffline ? undefined : this.links;
    const cited = await Promise.all(
      (sentence.citations ?? []).map(async (citation) => {
        const found = await (citation.kind === 'key'
          ? this.byKey(citation, document, links)
          : this.byAddress(citation, document, links));
        return found ? [{ ...found, citation }] : [];
      }),
    );
    return cited.flat();
  }

  private async byKey(
    { target }: Citation,
    document: ProseDocument,
    links?: LinkOptions,
  ): Promise<Found | undefined> {
    const bibliography = await this.bibliographyOf(document);
    const entry = bibliography.entry(target);
    if (!entry) {
      const { doubt } = bibliography;
      if (doubt === undefined) return { fault: `The bibliography has no entry “${target}”.` };
      return doubt ? { unread: doubt } : undefined;
    }
    await this.store.catchUp({ packed: true });
    const file = this.copyOf(entry, target);
    const address = addressOf(entry);
    const online = address && links ? await this.onWeb(address, links) : {};
    const fault = online.fault ?? titleFault(entry.title, online.title);
    if (file) return { work: await this.workOf(file), title: entry.title, fault };
    // Another paper's abstract says nothing about this one.
    if (fault && !online.fault) return { fault };
    if (!address || !links)
      return { unread: address && entry.files.length === 0 ? NOT_FOLLOWED : NOT_AT_HAND };
    return { ...online, title: entry.title };
  }

  private async byAddress(
    { kind, target }: Citation,
    document: ProseDocument,
    links?: LinkOptions,
  ): Promise<Found | undefined> {
    const path = target.replace(/[?#].*/, '');
    if (isOpaque(path)) return undefined;
    if (/^https?:\/\//i.test(target)) {
      if (links) return this.onWeb(target, links);
      // Every README has links, and wants no notice about them.
      return kind === 'link' ? {} : { unread: NOT_FOLLOWED };
    }
    const packed = !!packedFormatOf(path);
    if (!packed && !isDocument(path)) return undefined;
    const place = resolve(dirname(document.path), unescape(path));
    if (packed) await this.store.catchUp({ packed });
    const file = this.store.index.fileAt(place);
    if (place === document.path || (kind === 'link' && !packed && !file?.isSource)) return undefined;
    return file ? { work: await this.workOf(file) } : { unread: NOT_AT_HAND };
  }

  /** The file that an entry names, or else one that is named after its key. */
  private copyOf({ listedIn, files }: Entry, key: string): ProjectFile | undefined {
    const { index } = this.store;
    const named = (name: string): ProjectFile | undefined => {
      const found = index.all().filter(({ path }) => basename(path) === name);
      return found.length === 1 ? found[0] : undefined;
    };
    const copies = files.flatMap(
      (path) => index.fileAt(resolve(dirname(listedIn), path)) ?? named(path) ?? [],
    );
    // Zotero lists a snapshot of the landing page beside the paper.
    return copies.find(({ name }) => packedFormatOf(name)) ?? copies[0] ?? named(`${key}.pdf`);
  }

  private workOf(file: ProjectFile): Promise<Work> {
    const work =
      this.works.get(file) ??
      passagesOf(file, this.read).then((passages) => ({
        passages,
        isWhole: true,
        text: `${passages.map(({ text }) => text).join(' ')}\n${file.text}`,
      }));
    this.works.set(file, work);
    work.catch(() => this.works.delete(file));
    return work;
  }

  private async onWeb(address: string, links: LinkOptions): Promise<Found> {
    this.web ??= import('./web-works.js').then(({ WebWorks }) => new WebWorks(links, this.read, this.signal));
    return (await this.web).find(address);
  }

  private bibliographyOf(document: ProseDocument): Promise<Bibliography> {
    const { version } = this.store.index;
    if (this.bibliographies.get(document)?.version !== version) {
      const found = import('./bibliography.js').then(({ bibliographyOf }) =>
        bibliographyOf(document, this.store),
      );
      this.bibliographies.set(document, { version, found });
    }
    return this.bibliographies.get(document)!.found;
  }
}

function addressOf({ doi, arxiv, url }: Entry): string | undefined {
  const bare = doi && /10\.\d+\/\S+/.exec(doi)?.[0];
  if (bare) return `https://doi.org/${bare.split('/').map(unescape).map(encodeURIComponent).join('/')}`;
  return arxiv ? `https://arxiv.org/abs/${arxiv}` : url;
}

/** Either may have a subtitle that the other lacks. */
function titleFault(cited: string | undefined, registered: string | undefined): string | undefined {
  const [a, b] = [termsOf(cited ?? ''), termsOf(registered ?? '')];
  return Math.max(coverage(a, new Set(b)), coverage(b, new Set(a))) < 0.5
    ? `The entry's DOI or arXiv id belongs to “${registered}”, not to “${cited}”.`
    : undefined;
}
