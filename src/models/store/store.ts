import { mkdir, rename, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { MaieuticError } from '../../core/errors.js';
import { SharedJobs } from '../../system/shared-jobs.js';
import { bytesToDownload, downloadFiles, type OnBytes } from './download.js';
import { cacheFolder } from './folder.js';
import { formatBytes, type StoreHost, type StoreProgress } from './host.js';
import { downloadSize, totalSize, type HubModel } from './hub.js';
import { withLock } from '../../system/lock.js';
import { isIntact, writeManifest } from './manifest.js';
import { modelFolder, modelsFolder, workFolder } from './stored-models.js';
import { bytesToStream, streamFiles, type Convert } from './stream.js';

/** Writes all that the model needs into `outFolder`, with no subfolders. `rawFolder` is deleted afterwards. */
export type Prepare = (
  rawFolder: string,
  outFolder: string,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
) => Promise<void>;

/** For a preparation that converts streamed files, or that holds something until the job has ended. */
export interface Preparation {
  readonly prepare: Prepare;
  readonly convert?: Convert;
  readonly dispose?: () => void;
}

const jobs = new SharedJobs<string>();

/**
 * The folder of a prepared model, fetched and prepared first if it is missing or damaged.
 * A stored model needs no network. Concurrent calls share one job, which reports to the first caller's host.
 */
export function obtainModel(
  model: HubModel,
  preparation: Prepare | Preparation,
  host: StoreHost,
  signal: AbortSignal,
): Promise<string> {
  const folder = modelFolder(model);
  const { prepare, convert, dispose }: Preparation =
    'prepare' in preparation ? preparation : { prepare: preparation };
  const obtain = async (jobSignal: AbortSignal): Promise<string> => {
    if (await isIntact(folder, jobSignal)) return folder;
    const report = progressReporter(model.name, host);
    try {
      await mkdir(modelsFolder(), { recursive: true });
      const work = async (lockSignal: AbortSignal): Promise<void> => {
        if (await isIntact(folder, lockSignal)) return;
        await download(model, convert, host, report, lockSignal);
        await install(model, prepare, report, lockSignal);
      };
      await withLock(folder, work, () => report('waiting', 0), jobSignal);
    } catch (error) {
      throw explainDiskFault(error, model.name);
    } finally {
      dispose?.();
    }
    report('ready', 1);
    return folder;
  };
  return jobs.join(folder, obtain, signal);
}

/** How much `obtainModel` would download for these models. Uses no network. */
export async function missingBytes(
  models: readonly HubModel[],
  signal = new AbortController().signal,
): Promise<number> {
  let bytes = 0;
  for (const model of models) {
    if (!(await isIntact(modelFolder(model), signal))) bytes += await bytesToFetch(model);
  }
  return bytes;
}

type Report = (stage: StoreProgress['stage'], fraction: number, bytes?: number) => void;

const rawFolder = (model: HubModel): string => join(workFolder(modelFolder(model)), 'raw');

const bytesToFetch = async (model: HubModel): Promise<number> =>
  (await bytesToDownload(model, rawFolder(model))) + (await bytesToStream(model, rawFolder(model)));

async function requireRoom(model: HubModel): Promise<void> {
  const { streamed } = model;
  const shareLeft = streamed ? (await bytesToStream(model, rawFolder(model))) / totalSize(streamed.files) : 0;
  const bytes = (await bytesToDownload(model, rawFolder(model))) + shareLeft * (streamed?.result.size ?? 0);
  const { bavail, bsize } = await statfs(modelsFolder());
  if (bytes > bavail * bsize) {
    throw diskFull(
      `${model.name} needs ${formatBytes(bytes)} to download, and ${formatBytes(bavail * bsize)} is free`,
    );
  }
}

async function download(
  model: HubModel,
  convert: Convert | undefined,
  host: StoreHost,
  report: Report,
  signal: AbortSignal,
): Promise<void> {
  await requireRoom(model);
  const bytes = await bytesToFetch(model);
  if (bytes > 0 && (await host.confirmDownload?.({ model: model.name, bytes })) === false) {
    throw new MaieuticError(
      'download-declined',
      `${model.name} (${formatBytes(bytes)}) was not downloaded. Allow the download, or choose another model.`,
    );
  }
  signal.throwIfAborted();
  const total = downloadSize(model);
  const after =
    (finished: number): OnBytes =>
    (arrived, stage) =>
      report(stage ?? 'downloading', (finished + arrived) / total, total);
  await downloadFiles(model, rawFolder(model), after(0), signal);
  if (model.streamed)
    await streamFiles(model, rawFolder(model), convert!, after(totalSize(model.files)), signal);
}

async function install(
  model: HubModel,
  prepare: Prepare,
  report: Report,
  signal: AbortSignal,
): Promise<void> {
  const folder = modelFolder(model);
  const out = join(workFolder(folder), 'out');
  const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });
  await remove(out);
  await mkdir(out, { recursive: true });
  try {
    report('preparing', 0);
    await prepare(rawFolder(model), out, (fraction) => report('preparing', fraction), signal);
    await writeManifest(out, model, signal);
    signal.throwIfAborted();
    await remove(folder);
    await rename(out, folder);
  } finally {
    await remove(out);
  }
  await remove(workFolder(folder));
}

/** Passes on a change of stage or of a whole percent, not every packet. */
function progressReporter(model: string, host: StoreHost): Report {
  let last = '';
  return (stage, fraction, bytes) => {
    const step = `${stage} ${Math.floor(fraction * 100)}`;
    if (step !== last) host.onProgress?.({ model, stage, fraction, bytes });
    last = step;
  };
}

function explainDiskFault(error: unknown, name: string): unknown {
  const { code = '', message } = error as NodeJS.ErrnoException;
  if (['ENOSPC', 'EDQUOT'].includes(code)) return diskFull(`it filled up while ${name} was being stored`);
  if (!['EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'EEXIST'].includes(code)) return error;
  return new MaieuticError(
    'cache-unwritable',
    `Cannot store ${name} in ${cacheFolder()} (${message}). Set MAIEUTIC_CACHE to a folder that you can write to.`,
  );
}

const diskFull = (detail: string): MaieuticError =>
  new MaieuticError(
    'disk-full',
    `The disk that holds ${cacheFolder()} is too full: ${detail}. ` +
      'Free some space, or set MAIEUTIC_CACHE to a folder on another disk.',
  );
