import { basename } from 'node:path';
import { MaieuticError } from '../../../core/errors.js';
import { articleOf, type Article, type Encyclopedia } from '../../../evidence/encyclopedia/article.js';
import { readMarkup } from '../../../evidence/encyclopedia/markup.js';
import { RecentArticles } from '../articles.js';
import { ZimFile, type Entry } from './file.js';
import { readFooter } from './footer.js';
import { TitleWords } from './title-words.js';

const MOST_NAMESAKES = 30;
/** Reading this many titles takes about a second. */
const MOST_SEARCHED = 10_000;

/** A ZIM file as an encyclopedia. It is open only while it is asked, so it can be replaced or unplugged. */
export class Archive implements Encyclopedia {
  private readonly recent = new RecentArticles();
  private words?: { readonly id: string; readonly index: Promise<TitleWords> };

  constructor(private readonly path: string) {}

  /** Rejects unless the file is a whole archive. */
  async verify(signal: AbortSignal): Promise<void> {
    await this.using((zim) => zim.titlesFrom('', 1), signal);
  }

  resolve(titles: readonly string[], signal: AbortSignal): Promise<(string | undefined)[]> {
    return this.using(
      (zim) => Promise.all(titles.map(async (title) => (await zim.withTitle(title))?.title)),
      signal,
    );
  }

  async namesakes(name: string, signal: AbortSignal): Promise<string[]> {
    const entries = await this.using((zim) => zim.titlesFrom(`${name} (`, MOST_NAMESAKES), signal);
    return entries.map(({ title }) => title);
  }

  search(keywords: readonly string[], signal: AbortSignal): Promise<string[]> {
    return this.using(async (zim) => {
      if (this.words?.id !== zim.id) this.words = { id: zim.id, index: indexTitles(zim) };
      const index = await this.words.index.catch((error: unknown) => {
        this.words = undefined;
        throw error;
      });
      return index.search(keywords);
    }, signal);
  }

  read(title: string, signal: AbortSignal): Promise<Article | undefined> {
    return this.using(async (zim) => this.articleAt(zim, await zim.withTitle(title)), signal);
  }

  /** The article that a citation names. */
  readEntry(path: string, signal: AbortSignal): Promise<Article | undefined> {
    return this.using(async (zim) => this.articleAt(zim, await zim.withPath(path)), signal);
  }

  private async articleAt(
    zim: ZimFile,
    entry: Entry | undefined,
    mayRedirect = true,
  ): Promise<Article | undefined> {
    if (typeof entry?.target !== 'object' || !entry.target.type.startsWith('text/html')) return undefined;
    const read = async (): Promise<Article | undefined> => {
      const html = await zim.textOf(entry);
      const next = refreshTarget(html, entry.path);
      if (next !== undefined)
        return mayRedirect && next !== entry.path
          ? this.articleAt(zim, await zim.withPath(next), false)
          : undefined;
      const { licence = await zim.metadata('License'), ...revision } = readFooter(html);
      const publisher = (await zim.metadata('Creator')) ?? basename(this.path);
      const credit = [publisher, licence].filter(Boolean).join(', ');
      return articleOf(readMarkup(html), {
        title: entry.title,
        credit,
        path: this.path,
        entry: entry.path,
        ...revision,
      });
    };
    // Reading is quick, and others may be waiting for it, so it is not cancelled.
    return this.recent.get(`${zim.id} ${mayRedirect} ${entry.path}`, read, new AbortController().signal);
  }

  private async using<T>(work: (zim: ZimFile) => Promise<T>, signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    try {
      const zim = await ZimFile.open(this.path);
      return await work(zim).finally(() => zim.close());
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      const reason =
        code === 'ENOENT'
          ? 'it does not exist. Check its path'
          : code === 'EACCES'
            ? 'it may not be read. Check its permissions'
            : `${message}. If it is damaged, download it again`;
      throw new MaieuticError('unreadable-source', `${this.path} cannot serve as evidence: ${reason}.`, {
        cause: error,
      });
    }
  }
}

/** Empty for a large archive. */
async function indexTitles(zim: ZimFile): Promise<TitleWords> {
  const index = new TitleWords();
  if ((await zim.countTitles()) > MOST_SEARCHED) return index;
  for (const { title, target } of await zim.titlesFrom('', MOST_SEARCHED))
    if (typeof target === 'object' && target.type.startsWith('text/html')) index.add(title);
  return index;
}

/** The format cannot redirect to a section, so Kiwix stores a page that sends the browser there. */
function refreshTarget(html: string, from: string): string | undefined {
  const link = /<meta http-equiv="refresh" content="0;\s*URL='?([^"#]+?)'?[#"]/i.exec(
    html.slice(0, 2000),
  )?.[1];
  const base = `zim:/${from.split('/').map(encodeURIComponent).join('/')}`;
  return link && decodeURIComponent(new URL(link, base).pathname.slice(1));
}
