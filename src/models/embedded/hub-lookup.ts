import { z } from 'zod';
import { MaieuticError } from '../../core/errors.js';
import { hubAddress, repositoryOf, requestFromHub, type HubFile, type HubModel } from '../store/hub.js';
import { CONVERTED_FORMAT, PUBLISHED_FORMAT } from './catalog.js';
import { chooseGguf, publisherFiles } from './model-files.js';

const MAX_PAGES = 100;

const commitSchema = z.object({ sha: z.string().regex(/^[0-9a-f]{40}$/) });
const treeSchema = z.array(
  z.object({
    // These become paths on disk.
    path: z.string().refine((path) => !/(^|\/)\.\.(\/|$)|\\/.test(path)),
    size: z.int().nonnegative(),
    oid: z.string(),
    lfs: z.object({ oid: z.string() }).optional(),
  }),
);

/** The files of `owner/repo[:quant]` at its newest commit. */
export async function lookUpHubModel(name: string, signal: AbortSignal): Promise<HubModel> {
  const repository = repositoryOf(name);
  const { sha: revision } = (await ask(name, 'revision/main', commitSchema, signal)).reply;
  const tree = await listFiles(name, revision, signal);
  const paths = tree.map(({ path }) => path);
  const parts = chooseGguf(paths, name.split(':')[1], repository);
  const [format, wanted] =
    parts.length > 0 ? [PUBLISHED_FORMAT, parts] : [CONVERTED_FORMAT, publisherFiles(paths)];
  const files = tree
    .filter(({ path }) => wanted.includes(path))
    .map(({ path, size, oid, lfs }): HubFile => ({
      path,
      size,
      ...(lfs ? { sha256: lfs.oid } : { gitSha1: oid }),
    }));
  return { name, revision, format, files };
}

async function listFiles(
  name: string,
  revision: string,
  signal: AbortSignal,
): Promise<z.infer<typeof treeSchema>> {
  const pages: z.infer<typeof treeSchema>[] = [];
  for (let query = '?recursive=true'; pages.length < MAX_PAGES;) {
    const { reply, headers } = await ask(name, `tree/${revision}${query}`, treeSchema, signal);
    pages.push(reply);
    // Only the query is taken. A mirror may pass on the hub's own links, and the token must not follow them.
    const next = /<[^>?]*(\?[^>]*)>\s*;\s*rel="?next\b/.exec(headers.get('link') ?? '')?.[1];
    if (!next) return pages.flat();
    query = next;
  }
  throw new MaieuticError(
    'bad-reply',
    `The file list of ${name} at ${hubAddress()} goes on past ${MAX_PAGES} pages. Download the GGUF file yourself, and name its path.`,
  );
}

async function ask<T>(
  name: string,
  path: string,
  schema: z.ZodType<T>,
  signal: AbortSignal,
): Promise<{ reply: T; headers: Headers }> {
  const response = await requestFromHub(name, `api/models/${repositoryOf(name)}/${path}`, {}, signal);
  const reply = schema.safeParse(await response.json().catch(() => signal.throwIfAborted()));
  if (reply.success) return { reply: reply.data, headers: response.headers };
  throw new MaieuticError(
    'bad-reply',
    `${hubAddress()} did not answer about ${name} as a model hub does. Check HF_ENDPOINT and any proxy.`,
  );
}
