import { hostname } from 'node:os';
import { candidateAddresses } from '../../models/services/catalog.js';
import { discoverServers, type Survey } from '../../models/services/survey.js';
import { cacheFolder } from '../../models/store/folder.js';
import { formatBytes } from '../../models/store/host.js';
import { BELIEF_SOURCES, counted, percent } from '../../presentation/wording.js';
import { describeFailure, MaieuticError } from '../../core/errors.js';
import type { Models } from '../../core/ports.js';
import { beliefPrompt } from '../../reasoning/tree/prompts.js';
import { connectModels, type EngineHost } from '../engine/models.js';
import type { EngineSettings } from '../engine/settings.js';

export interface Diagnosis {
  readonly version: 1;
  readonly language: Probe;
  readonly verifier: Probe;
  readonly servers: readonly {
    readonly label: string;
    readonly address: string;
    readonly models: Survey['models'];
    readonly needsKey?: true;
  }[];
  readonly machine: string;
  readonly cacheFolder: string;
}

export interface Probe {
  /** Absent where the settings were too wrong to name a model. */
  readonly name?: string;
  readonly remote?: boolean;
  readonly state: 'works' | 'not-downloaded' | 'failed';
  /** Of a failure. */
  readonly code?: string;
  /** What came back, or the cause and the remedy. */
  readonly message: string;
}

const EASY_CLAIM = 'Ice is frozen water.';

/** Tries both models and looks for local servers. Downloads nothing, and sends none of the user's text. */
export async function diagnose(
  settings: EngineSettings,
  host: EngineHost,
  signal: AbortSignal,
): Promise<Diagnosis> {
  const servers = await discoverServers(candidateAddresses(), signal);
  return {
    version: 1,
    language: await probeLanguageModel(settings, host, signal),
    verifier: await probe('verifier', {}, host, askVerifier, signal),
    servers: servers.map(({ service, ...found }) => ({ label: service.label, ...found })),
    machine: hostname(),
    cacheFolder: cacheFolder(),
  };
}

/** Asks for one belief, past the cache, and goes by what comes back. */
export function probeLanguageModel(
  settings: EngineSettings,
  host: EngineHost,
  signal: AbortSignal,
): Promise<Probe> {
  return probe('language', settings, host, askLanguageModel, signal);
}

async function probe(
  role: 'language' | 'verifier',
  settings: EngineSettings,
  host: EngineHost,
  ask: (models: Models, signal: AbortSignal) => Promise<string>,
  signal: AbortSignal,
): Promise<Probe> {
  let downloadBytes: number | undefined;
  const confirmDownload = async ({ bytes }: { bytes: number }): Promise<boolean> => {
    downloadBytes = bytes;
    return false;
  };
  let models: ReturnType<typeof connectModels> | undefined;
  const outcome = (state: Probe['state']): Omit<Probe, 'message'> => ({
    name: models?.[role].name,
    remote: role === 'language' && models?.language.remote,
    state,
  });
  try {
    models = connectModels({ ...settings, cache: false }, { ...host, confirmDownload });
    const message = await ask(models, signal);
    return { ...outcome('works'), message };
  } catch (error) {
    signal.throwIfAborted();
    if (downloadBytes === undefined) return { ...outcome('failed'), ...describeFailure(error) };
    return {
      ...outcome('not-downloaded'),
      message: `The first check fetches ${formatBytes(downloadBytes)}.`,
    };
  } finally {
    models?.dispose();
  }
}

async function askLanguageModel({ language }: Models, signal: AbortSignal): Promise<string> {
  const started = performance.now();
  const { pTrue, source, usage } = await language.judge(beliefPrompt(EASY_CLAIM), signal);
  if (pTrue === null) {
    throw new MaieuticError(
      'unusable-answers',
      `It answered neither "True" nor "False" about "${EASY_CLAIM}" Choose a chat model that follows instructions.`,
    );
  }
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  const cost = `${counted(usage.requests, 'request')}, ${counted(usage.promptTokens + usage.outputTokens, 'token')}`;
  const doubt = pTrue < 0.5 ? ' That is wrong, so expect little of this model.' : '';
  return `It gave "${EASY_CLAIM}" ${percent(pTrue)}, by ${BELIEF_SOURCES[source]} (${cost}, ${seconds} s).${doubt}`;
}

async function askVerifier({ verifier }: Models, signal: AbortSignal): Promise<string> {
  const [scores] = await verifier.relate([{ premise: EASY_CLAIM, hypothesis: 'Ice is not frozen.' }], signal);
  if (scores!.contradict > 0.5) return 'It found a plain contradiction.';
  throw new MaieuticError(
    'damaged-model',
    `It missed a plain contradiction, so its files may be damaged. Delete ${cacheFolder()} and check again.`,
  );
}
