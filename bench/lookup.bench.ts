// The encyclopedia's pages, served by a real MediaWiki on loopback and written to a real ZIM file.
import { escapeUTF8 } from 'entities';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { serveWiki, writeZim } from '../test/servers/encyclopedia.js';
import { load } from './evidence/sets.js';
import { measureFinding } from './lookup/finding.js';
import { measureVerdicts } from './lookup/verdicts.js';

const USAGE = `Usage: npm run bench -- lookup DATA_FOLDER [OPTIONS] [-- OPTIONS OF maieutic check]
  --only zim|wiki   default: both
  --limit N         the first N of the held-out claims
  --verdicts        check the claims; without it, only count those whose page is found, with no model
  --serve           only serve the pages`;

export async function run(args: string[]): Promise<void> {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
  const options = { only: text, limit: text, verdicts: flag, serve: flag };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [data, ...checkOptions] = positionals;
  if (!data) throw new Error(USAGE);

  const render = (section: (heading: string, text: string) => string): Record<string, string> =>
    Object.fromEntries(
      load(data, 'encyclopedia/pages.jsonl').map(({ title, sections }) => [
        title,
        sections
          .map(({ heading, sentences }) => section(heading, escapeUTF8(sentences.join(' '))))
          .join('\n'),
      ]),
    );
  const folder = mkdtempSync(join(tmpdir(), 'maieutic-lookup-'));
  const asWikitext = (heading: string, text: string) => `== ${heading} ==\n<nowiki>${text}</nowiki>\n`;
  const wiki = values.only === 'zim' ? undefined : await serveWiki(folder, render(asWikitext));
  try {
    const asHtml = (heading: string, text: string) => `<h2>${escapeUTF8(heading)}</h2><p>${text}</p>`;
    const zim = values.only === 'wiki' ? undefined : await writeZim(folder, render(asHtml));
    const ways = [
      ...(wiki
        ? [{ name: 'MediaWiki', settings: { addresses: [wiki.api] }, option: ['--lookup', wiki.api] }]
        : []),
      ...(zim ? [{ name: 'ZIM', settings: { sources: [zim] }, option: ['--source', zim] }] : []),
    ];
    if (values.serve) {
      console.log(`${ways.map(({ option }) => option.join(' ')).join('\n')}\nPress Ctrl+C to stop.`);
      return void (await once(process, 'SIGINT'));
    }
    const rows = load(data, 'encyclopedia/claims.jsonl')
      .filter(({ isHeldOut }) => isHeldOut)
      .slice(0, Number(values.limit ?? Infinity));
    for (const { name, settings, option } of ways) {
      if (values.verdicts) await measureVerdicts(name, rows, [...option, ...checkOptions]);
      else await measureFinding(name, rows, { ...settings, cache: false });
    }
  } finally {
    wiki?.close();
    rmSync(folder, { recursive: true });
  }
}
