import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { fetch } from 'undici';
import { articleOf } from '../../src/documents/convert/article.js';
import { decodeHtml } from '../../src/documents/convert/decode-html.js';
import { isPublicAddress } from '../../src/system/web/addresses.js';
import { Fetcher } from '../../src/system/web/fetcher.js';
import { guardedAgent } from '../../src/system/web/guarded-agent.js';

const seen = [];
const server = createServer((request, response) => {
  seen.push(request);
  const { pathname, searchParams } = new URL(request.url, 'http://x');
  if (pathname === '/to')
    response.writeHead(302, { location: searchParams.get('u') ?? '/to', 'set-cookie': 'a=b' }).end();
  else if (pathname === '/packed')
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(1e6)));
  else if (pathname === '/stalls') response.write('a');
  else response.end('hello');
}).listen(0, '127.0.0.1');
await once(server, 'listening');
after(() => server.close().closeAllConnections());
const { port } = server.address();
const host = `127.0.0.1:${port}`;
const resolve = async () => [{ address: '127.0.0.1', family: 4 }];
const get = (url, options) =>
  new Fetcher({ allowedHosts: [host], gapMilliseconds: () => 0, resolve, ...options }).get(
    url,
    new AbortController().signal,
  );

test('only addresses on the open internet are public', () => {
  const hidden =
    '127.0.0.1 10.1.2.3 172.16.0.1 192.168.0.1 169.254.1.1 100.64.0.1 0.0.0.0 ::1 :: fd00::1 fe80::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: ::a00:1';
  assert.deepEqual(hidden.split(' ').filter(isPublicAddress), []);
  assert.ok(['93.184.216.34', '2606:2800:220:1::1'].every(isPublicAddress));
});

test('a private host is refused before any request, however it is written', async () => {
  seen.length = 0;
  for (const name of ['127.0.0.1', '2130706433', '[::ffff:127.0.0.1]', 'inside.test'])
    await assert.rejects(get(`http://${name}:${port}/`, { allowedHosts: [] }), { code: 'private-address' });
  assert.equal(seen.length, 0);
});

test('each redirect is checked, and carries no cookie', async () => {
  const fetched = await get(`http://${host}/to?u=/page`);
  assert.deepEqual([fetched.url, Buffer.from(fetched.bytes).toString()], [`http://${host}/page`, 'hello']);
  assert.equal(seen.at(-1).headers.cookie, undefined);
  await assert.rejects(get(`http://${host}/to?u=http://inside.test:${port}/`), { code: 'private-address' });
  await assert.rejects(get(`http://${host}/to?u=data:,a`), { code: 'bad-address' });
  await assert.rejects(get(`http://a:b@${host}/`), { code: 'bad-address' });
  await assert.rejects(get(`http://${host}/to`), { code: 'too-many-redirects' });
});

test('a proxy is asked for the address that was checked, and never for a private one', async (t) => {
  const tunnels = [];
  const relay = createServer()
    .on('connect', ({ url, headers }, socket) => {
      tunnels.push([url, headers.host]);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      server.emit('connection', socket);
    })
    .listen(0, '127.0.0.1');
  await once(relay, 'listening');
  t.after(() => relay.close());
  const proxy = `http://127.0.0.1:${relay.address().port}`;
  await assert.rejects(get(`http://inside.test:${port}/`, { proxy }), { code: 'private-address' });
  assert.deepEqual(tunnels, []);

  const dispatcher = guardedAgent((_name, _options, done) => done(null, '127.0.0.1', 4), proxy);
  t.after(() => dispatcher.destroy());
  assert.equal(await (await fetch(`http://site.test:${port}/`, { dispatcher })).text(), 'hello');
  assert.deepEqual([tunnels, seen.at(-1).headers.host], [[[host, host]], `site.test:${port}`]);
});

test('size counts after unpacking, and time counts to the end of the body', async () => {
  await assert.rejects(get(`http://${host}/packed`, { mostBytes: 1e5 }), { code: 'too-large' });
  await assert.rejects(get(`http://${host}/stalls`, { timeoutSeconds: 0.1 }), { code: 'timeout' });
});

test('a page gives its article, in the encoding that it declares', () => {
  const story =
    '<p>The bridge cost \x805 million, and it was opened in the spring, after years of delay.</p>'.repeat(9);
  const page = `<html><head><meta charset="windows-1252"><title>The bridge</title></head><body><nav><a href="/">Subscribe</a></nav><article>${story}</article></body></html>`;
  const { title, html } = articleOf(decodeHtml(Buffer.from(page, 'latin1')));
  assert.equal(title, 'The bridge');
  assert.match(html, /cost €5 million/);
  assert.doesNotMatch(html, /Subscribe/);
  assert.match(articleOf('<p>Bare text.</p>').html, /Bare text/);
});
