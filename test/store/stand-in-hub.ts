import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import type { HubModel } from '../../src/models/store/hub.js';

const REVISION = 'c0ffee'.padEnd(40, '0');
const PAGE_FILES = 1000;
const sha256 = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

export interface StandInHub {
  readonly model: HubModel;
  readonly cache: string;
  readonly requests: IncomingMessage[];
  /** Each answers one coming request for a file, in place of the hub. */
  readonly faults: ((response: ServerResponse, bytes: Buffer) => void)[];
  /** Each turns one coming request away with HTTP 429 and these headers. */
  readonly rateLimits: Record<string, string>[];
  /** The origin in its links, for a mirror that passes on those of another hub. */
  linkOrigin?: string;
  close(): Promise<void>;
}

/** Serves one repository on loopback, and points the store at it and at an empty cache until the test ends. */
export async function startHub(t: TestContext, contents: Record<string, Buffer>): Promise<StandInHub> {
  const name = 'acme/tiny';
  const tree = Object.entries(contents).map(([path, bytes]) => ({
    path,
    size: bytes.length,
    oid: createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex'),
    ...(path.endsWith('.json') ? {} : { lfs: { oid: sha256(bytes) } }),
  }));
  const server = createServer((request, response) => {
    hub.requests.push(request);
    const limit = hub.rateLimits.shift();
    if (limit) return response.writeHead(429, limit).end();
    const url = new URL(request.url!, hub.linkOrigin ?? `http://${request.headers.host}`);
    if (url.pathname === `/api/models/${name}/revision/main`)
      return response.end(JSON.stringify({ sha: REVISION }));
    if (url.pathname === `/api/models/${name}/tree/${REVISION}`) return sendPage(tree, url, response);
    const bytes = contents[request.url!.replace(`/${name}/resolve/${REVISION}/`, '')];
    if (!bytes) return response.writeHead(404).end();
    const fault = hub.faults.shift();
    if (fault) return fault(response, bytes);
    const start = Number(/\d+/.exec(request.headers.range ?? '0'));
    response.writeHead(request.headers.range ? 206 : 200).end(bytes.subarray(start));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const files = Object.entries(contents).map(([path, bytes]) => ({
    path,
    size: bytes.length,
    sha256: sha256(bytes),
  }));
  const hub: StandInHub = {
    model: { name, revision: REVISION, format: 'test-1', files },
    cache: await mkdtemp(join(tmpdir(), 'maieutic-store-')),
    requests: [],
    faults: [],
    rateLimits: [],
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
  const environment = { ...process.env };
  process.env.HF_ENDPOINT = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  process.env.MAIEUTIC_CACHE = hub.cache;
  for (const key of Object.keys(process.env))
    if (/^(HF_TOKEN|(https?|no)_proxy)$/i.test(key)) delete process.env[key];
  t.after(async () => {
    for (const key of Object.keys(process.env)) if (!(key in environment)) delete process.env[key];
    Object.assign(process.env, environment);
    await hub.close();
    await rm(hub.cache, { recursive: true, force: true });
  });
  return hub;
}

function sendPage(tree: readonly { path: string }[], url: URL, response: ServerResponse): void {
  const files = tree.filter(({ path }) => url.searchParams.has('recursive') || !path.includes('/'));
  const start = Number(url.searchParams.get('cursor'));
  url.searchParams.set('cursor', String(start + PAGE_FILES));
  if (start + PAGE_FILES < files.length) response.setHeader('link', `<${url}>; rel="next"`);
  response.end(JSON.stringify(files.slice(start, start + PAGE_FILES)));
}
