// Real servers and files for lookups, from Debian's mediawiki, php-sqlite3 and zim-tools.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { escapeUTF8 } from 'entities';

const run = promisify(execFile);
const MEDIAWIKI = '/usr/share/mediawiki';

/** `pages` gives each title's wikitext. The wiki keeps everything in `folder`, and listens on loopback. */
export async function serveWiki(folder: string, pages: Record<string, string>) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const host = `127.0.0.1:${(probe.address() as AddressInfo).port}`;
  probe.close();

  const settings = join(folder, 'LocalSettings.php');
  const env = { ...process.env, MW_CONFIG_FILE: settings };
  const maintain = (script: string, ...args: string[]) =>
    run('php', [join(MEDIAWIKI, 'maintenance', script), ...args], { env });
  const database = ['--dbtype=sqlite', `--dbpath=${folder}`, `--confpath=${folder}`];
  await maintain(
    'install.php',
    ...database,
    `--server=http://${host}`,
    '--scriptpath=',
    `--pass=${crypto.randomUUID()}`,
    'Testpedia',
    'Admin',
  );
  const more = `$wgRightsText = 'CC BY-SA 4.0'; $wgJobRunRate = 0; $wgCacheDirectory = __DIR__;\n`;
  writeFileSync(settings, more, { flag: 'a' });
  const entries = Object.entries(pages).map(
    ([title, text]) =>
      `<page><title>${escapeUTF8(title)}</title><revision><timestamp>2020-01-01T00:00:00Z</timestamp><text>${escapeUTF8(text)}</text></revision></page>`,
  );
  writeFileSync(join(folder, 'pages.xml'), `<mediawiki version="0.11">${entries.join('')}</mediawiki>`);
  await maintain('importDump.php', join(folder, 'pages.xml'));
  await maintain('rebuildtextindex.php');

  const php = spawn('php', ['-d', 'opcache.enable_cli=1', '-q', '-S', host, '-t', MEDIAWIKI], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  await once(php.stderr, 'data');
  php.stderr.resume();
  return { api: `http://${host}/api.php`, close: () => void php.kill() };
}

/** `pages` gives the HTML under each title. Returns the file's path. */
export async function writeZim(folder: string, pages: Record<string, string>) {
  const [content, zim] = ['content', 'pages.zim'].map((name) => join(folder, name));
  const titles = Object.keys(pages);
  const fileOf = (title: string) => `${titles.indexOf(title)}.html`;
  mkdirSync(content);
  for (const [title, body] of Object.entries(pages)) {
    const head = `<meta charset="utf-8"><title>${title}</title>`;
    writeFileSync(
      join(content, fileOf(title)),
      `<!doctype html><html><head>${head}</head><body>${body}</body></html>`,
    );
  }
  copyFileSync(fileURLToPath(new URL('../../media/icon.png', import.meta.url)), join(content, 'icon.png'));
  const about = ['title', 'description', 'creator', 'publisher', 'name'].map(
    (field) => `--${field}=Testpedia`,
  );
  await run('zimwriterfs', [
    ...about,
    '--welcome=0.html',
    '--illustration=icon.png',
    '--language=eng',
    '--withoutFTIndex',
    content,
    zim,
  ]);
  return zim;
}
