import { z } from 'zod';
import { MaieuticError } from '../../core/errors.js';
import { hubAddress, repositoryOf, requestFromHub, type HubFile, type HubModel } from '../store/hub.js';
import { CONVERTED_FORMAT, PUBLISHED_FORMAT } from './catalog.js';
import { chooseGguf, PUBLISHER_FILES } from './model-files.js';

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
  const ask = async <T>(path: string, schema: z.ZodType<T>): Promise<T> => {
    const response = await requestFromHub(name, `api/models/${repository}/${path}`, {}, signal);
    const reply = schema.safeParse(await response.json().catch(() => signal.throwIfAborted()));
    if (reply.success) return reply.data;
    throw new MaieuticError(
      'bad-reply',
      `${hubAddress()} did not answer about ${name} as a model hub does. Check HF_ENDPOINT and any proxy.`,
    );
  };
  const { sha: revision } = await ask('revision/main', commitSchema);
  const tree = await ask(`tree/${revision}?recursive=true`, treeSchema);
  const paths = tree.map(({ path }) => path);
  const parts = chooseGguf(paths, name.split(':')[1], repository);
  const [format, wanted] = parts.length > 0 ? [PUBLISHED_FORMAT, parts] : [CONVERTED_FORMAT, PUBLISHER_FILES];
  const files = tree
    .filter(({ path }) => wanted.includes(path))
    .map(({ path, size, oid, lfs }): HubFile => ({
      path,
      size,
      ...(lfs ? { sha256: lfs.oid } : { gitSha1: oid }),
    }));
  return { name, revision, format, files };
}
