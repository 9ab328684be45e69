import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A loopback server. `answer` returns HTML, a JSON value, or a Response. */
export async function serve(t, answer: (query: Record<string, string>, path: string) => unknown) {
  const requests: { query: Record<string, string>; agent?: string }[] = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, 'http://localhost');
    const query = Object.fromEntries(url.searchParams);
    requests.push({ query, agent: request.headers['user-agent'] });
    const body = answer(query, url.pathname);
    const html = () => new Response(body as string, { headers: { 'content-type': 'text/html' } });
    const reply = body instanceof Response ? body : typeof body === 'string' ? html() : Response.json(body);
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, api: `http://${host}/w/api.php`, requests };
}

const PAGES = {
  Whale: '<h2 id="Kind">Kind</h2><p>Whales are mammals.</p>',
  'Apollo 11': '<p>Apollo 11 landed on the Moon.</p>',
  'Michael Collins': `<ul><li><a title="Michael Collins (politician)">Collins</a>, an Irish leader</li>
    <li><a title="Michael Collins (astronaut)">Collins</a>, who flew on Apollo 11</li></ul>`,
  'Michael Collins (politician)': '<p>Michael Collins led a government.</p>',
  'Michael Collins (astronaut)': '<p>Michael Collins stayed in orbit during Apollo 11.</p>',
};

/** MediaWiki's answers, in `formatversion=2`. */
export function wiki({ action, meta, titles, srsearch, page }: Record<string, string>): object {
  if (meta) return { query: { general: { sitename: 'Testpedia' }, rightsinfo: { text: 'CC BY-SA 4.0' } } };
  if (action === 'parse') {
    if (!PAGES[page]) return { error: { code: 'missingtitle', info: 'No such page.' } };
    const properties = page === 'Michael Collins' ? { disambiguation: '' } : {};
    return { parse: { title: page, revid: 7, text: PAGES[page], properties } };
  }
  if (srsearch) return { query: { search: srsearch === 'apollo' ? [{ title: 'Apollo 11' }] : [] } };
  const pages = titles
    .split('|')
    .map((title) => (title === 'Leviathan' ? 'Whale' : title))
    .map((title) => ({ title, ns: 0, ...(PAGES[title] ? { pageid: 1 } : { missing: true }) }));
  return { query: { redirects: [{ from: 'Leviathan', to: 'Whale' }], pages } };
}
