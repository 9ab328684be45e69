// npm run bench -- lookup PAGES CLAIMS [even|odd] [zim|wiki]: the share of claims whose page is among those found.
// npm run bench -- lookup PAGES: serves the pages as a ZIM file and a MediaWiki, for `maieutic check --batch`.
// PAGES has rows of {title, sections: [{heading, sentences}]}, and CLAIMS of {claim, page}. No model is loaded.
import { escapeUTF8 } from 'entities';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { triage } from '../src/claims/triage.js';
import { lookupQuery } from '../src/evidence/encyclopedia/query.js';
import { openLookup } from '../src/workspace/lookup/lookup.js';
import type { LookupSettings } from '../src/workspace/lookup/settings.js';
import { serveWiki, writeZim } from '../test/servers/encyclopedia.js';

interface Page {
  readonly title: string;
  readonly sections: readonly { readonly heading: string; readonly sentences: readonly string[] }[];
}

interface Row {
  readonly claim: string;
  readonly page: string;
}

export async function run([pagesPath, claimsPath, half, only]: string[]): Promise<void> {
  if (!pagesPath) throw new Error('Usage: npm run bench -- lookup PAGES [CLAIMS [even|odd] [zim|wiki]]');
  const pages = readRows<Page>(pagesPath);
  const render = (section: (heading: string, text: string) => string): Record<string, string> =>
    Object.fromEntries(
      pages.map(({ title, sections }) => [
        title,
        sections
          .map(({ heading, sentences }) => section(heading, escapeUTF8(sentences.join(' '))))
          .join('\n'),
      ]),
    );
  const folder = mkdtempSync(join(tmpdir(), 'maieutic-lookup-'));
  const wiki =
    only === 'zim'
      ? undefined
      : await serveWiki(
          folder,
          render((heading, text) => `== ${heading} ==\n<nowiki>${text}</nowiki>\n`),
        );
  try {
    const zim = await writeZim(
      folder,
      render((heading, text) => `<h2>${escapeUTF8(heading)}</h2><p>${text}</p>`),
    );
    if (!claimsPath) {
      console.log(`--source ${zim}\n--lookup ${wiki?.api}\nPress Ctrl+C to stop.`);
      return void (await once(process, 'SIGINT'));
    }
    const rows = readRows<Row>(claimsPath).filter((_, at) => !half || at % 2 === Number(half === 'odd'));
    if (only !== 'wiki') await measure('ZIM', rows, { sources: [zim] });
    if (wiki) await measure('MediaWiki', rows, { addresses: [wiki.api], cache: false });
  } finally {
    wiki?.close();
    rmSync(folder, { recursive: true });
  }
}

/** Claims that are not looked up, because they seem private or are opinions, count as misses in the second share. */
async function measure(name: string, rows: readonly Row[], settings: LookupSettings): Promise<void> {
  const { signal } = new AbortController();
  const lookup = (await openLookup(settings, signal))!;
  const count = { found: 0, foundIfGeneral: 0, articles: 0 };
  const start = performance.now();
  for (const { claim, page } of rows) {
    const [evidence] = await lookup.search(lookupQuery(claim), signal);
    const titles = new Set(evidence!.passages.map(({ headings }) => headings[0]));
    count.articles += titles.size;
    count.found += Number(titles.has(page));
    count.foundIfGeneral += Number(titles.has(page) && triage(claim).kind === 'general');
    if (!titles.has(page)) console.error(`${name} missed ${page}: ${claim}`);
  }
  const each = (total: number): string => (total / rows.length).toFixed(1);
  console.log(
    `${name}: ${rows.length} claims, page found for ${each(100 * count.found)}% (${each(100 * count.foundIfGeneral)}% after triage), ${each(count.articles)} articles and ${each(performance.now() - start)} ms each`,
  );
}

function readRows<T>(path: string): T[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as T);
}
