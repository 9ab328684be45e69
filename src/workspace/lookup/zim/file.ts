// The format: https://wiki.openzim.org/wiki/ZIM_file_format
import { Bytes, numberAt } from './bytes.js';
import { locateBlob, readBlob } from './cluster.js';

export interface Entry {
  readonly namespace: string;
  readonly path: string;
  readonly title: string;
  /** The index of the entry that it redirects to, or else where its content lies. */
  readonly target: number | { readonly cluster: number; readonly blob: number; readonly type: string };
}

/** Entries in the order of their paths or titles. */
interface Listing {
  readonly count: number;
  at(rank: number): Promise<Entry>;
}

const MAGIC = 0x044d495a;
const HEADER_BYTES = 80;
const CHECKSUM_BYTES = 16;
const REDIRECT = 0xffff;
const LONGEST_ENTRY = 4096;
const MOST_REDIRECTS = 10;

/** Reads only the header on opening, and finds an entry by bisection. Errors say what is wrong with "it". */
export class ZimFile {
  /** Differs between any two archives. */
  readonly id: string;
  private readonly articles: string;
  private readonly byPath: Listing;
  private titles?: Promise<Listing>;

  private constructor(
    private readonly bytes: Bytes,
    private readonly header: Buffer,
    private readonly types: readonly string[],
  ) {
    this.id = header.toString('hex', 8, 24);
    this.articles = header.readUInt16LE(4) === 6 && header.readUInt16LE(6) >= 1 ? 'C' : 'A';
    this.byPath = { count: header.readUInt32LE(24), at: (index) => this.entryAt(index) };
  }

  static async open(path: string): Promise<ZimFile> {
    const bytes = await Bytes.open(path);
    try {
      const header = await bytes.read(0, HEADER_BYTES);
      if (header.length < HEADER_BYTES || header.readUInt32LE(0) !== MAGIC)
        throw new Error('it is not a ZIM file');
      const version = header.readUInt16LE(4);
      if (version !== 5 && version !== 6)
        throw new Error(`it has version ${version} of the format, not 5 or 6`);
      if (numberAt(header, 72, 8) + CHECKSUM_BYTES > bytes.size) throw new Error('its end is missing');
      const types = (await bytes.read(numberAt(header, 56, 8), 2 ** 16)).toString('latin1');
      return new ZimFile(bytes, header, types.split('\0\0')[0]!.split('\0'));
    } catch (error) {
      await bytes.close();
      throw error;
    }
  }

  close(): Promise<void> {
    return this.bytes.close();
  }

  /** Redirects are followed. */
  async withPath(path: string, namespace = this.articles): Promise<Entry | undefined> {
    const [entry] = await this.from(this.byPath, 'path', namespace, path, 1);
    return entry?.path === path ? this.follow(entry) : undefined;
  }

  /** Redirects are followed. Some archives list no redirect by title, but have it under its path. */
  async withTitle(title: string): Promise<Entry | undefined> {
    const [entry] = await this.titlesFrom(title, 1);
    return entry?.title === title ? this.follow(entry) : this.withPath(title.replaceAll(' ', '_'));
  }

  /** The first `most` entries whose titles start with `prefix`, redirects among them. */
  async titlesFrom(prefix: string, most: number): Promise<Entry[]> {
    return this.from(await this.byTitle(), 'title', this.articles, prefix, most);
  }

  async countTitles(): Promise<number> {
    return (await this.byTitle()).count;
  }

  async metadata(name: string): Promise<string | undefined> {
    const entry = await this.withPath(name, 'M');
    return entry && this.textOf(entry);
  }

  async textOf({ target }: Entry): Promise<string> {
    if (typeof target === 'number') return '';
    return (await readBlob(this.bytes, await this.clusterAt(target.cluster), target.blob)).toString();
  }

  private async from(
    listing: Listing,
    field: 'path' | 'title',
    namespace: string,
    prefix: string,
    most: number,
  ): Promise<Entry[]> {
    const wanted = Buffer.from(namespace + prefix);
    let [low, high] = [0, listing.count];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const entry = await listing.at(middle);
      // The order is that of UTF-8, which differs from JavaScript's.
      if (Buffer.from(entry.namespace + entry[field]).compare(wanted) < 0) low = middle + 1;
      else high = middle;
    }
    const entries: Entry[] = [];
    for (let rank = low; rank < Math.min(listing.count, low + most); rank++) {
      const entry = await listing.at(rank);
      if (entry.namespace !== namespace || !entry[field].startsWith(prefix)) break;
      entries.push(entry);
    }
    return entries;
  }

  private byTitle(): Promise<Listing> {
    return (this.titles ??= this.titleListing());
  }

  /** Newer archives list their articles in an entry, and the newest no longer have the header's list of everything. */
  private async titleListing(): Promise<Listing> {
    const target = (await this.withPath('listing/titleOrdered/v1', 'X'))?.target;
    const blob =
      typeof target === 'object' &&
      (await locateBlob(this.bytes, await this.clusterAt(target.cluster), target.blob));
    const { start, length } = blob || { start: numberAt(this.header, 40, 8), length: 4 * this.byPath.count };
    if (start > this.bytes.size) throw new Error('it has no list of titles');
    return {
      count: length / 4,
      at: async (rank) => this.entryAt(await this.bytes.number(start + 4 * rank, 4)),
    };
  }

  private async follow(entry: Entry): Promise<Entry | undefined> {
    for (let hops = 0; hops < MOST_REDIRECTS; hops++) {
      if (typeof entry.target !== 'number') return entry;
      entry = await this.entryAt(entry.target);
    }
    return undefined;
  }

  private clusterAt(index: number): Promise<number> {
    return this.bytes.number(numberAt(this.header, 48, 8) + 8 * index, 8);
  }

  private async entryAt(index: number): Promise<Entry> {
    if (index >= this.byPath.count) throw new Error('it refers to an entry that it does not have');
    const position = await this.bytes.number(numberAt(this.header, 32, 8) + 8 * index, 8);
    const record = await this.bytes.read(position, LONGEST_ENTRY);
    const type = record.readUInt16LE(0);
    const [path = '', title] = record.toString('utf8', type === REDIRECT ? 12 : 16).split('\0', 2);
    const target =
      type === REDIRECT
        ? record.readUInt32LE(8)
        : { cluster: record.readUInt32LE(8), blob: record.readUInt32LE(12), type: this.types[type] ?? '' };
    return { namespace: record.toString('latin1', 3, 4), path, title: title || path, target };
  }
}
