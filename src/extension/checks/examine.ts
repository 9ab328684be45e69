import { argueAgain } from '../../reasoning/argue-again.js';
import type { Report } from '../../reasoning/report/report.js';
import type { CheckProgress } from '../../reasoning/request.js';
import { createEngine } from '../../workspace/engine/engine.js';
import { Pipeline, withNotices } from '../../workspace/pipeline.js';
import type { Host } from '../host.js';
import { knownFacts } from '../known-facts.js';
import { lookupOptions } from '../lookup/options.js';
import { projectOf } from '../review/projects.js';
import type { Subject } from './subject.js';

interface Options {
  /** The user's pins in it are carried over. */
  readonly earlier?: Report;
  readonly onProgress?: (progress: CheckProgress) => void;
}

export async function examine(
  subject: Subject,
  host: Host,
  { earlier, onProgress }: Options,
  signal: AbortSignal,
): Promise<Report> {
  const report = await afresh(subject, host, onProgress, signal);
  return earlier ? argueAgain(earlier, report, async () => (await host.engine()).models, signal) : report;
}

async function afresh(
  { claim, uri }: Subject,
  host: Host,
  onProgress: Options['onProgress'],
  signal: AbortSignal,
): Promise<Report> {
  const open = uri && (await projectOf(host, uri));
  const evidence = open?.evidence;
  const facts = await knownFacts(uri);
  // Nobody should have to choose a model for what the code alone settles.
  if (evidence && facts.length === 0 && !(await host.hasModel())) {
    const exact = await new Pipeline(createEngine({}, {}), { evidence, exactOnly: true }).check(
      claim,
      signal,
    );
    if (exact.verdict === 'supported' || exact.verdict === 'refuted') return exact;
  }
  const pipeline = new Pipeline(await host.engine(), {
    check: { ...host.checkOptions(), onProgress },
    facts,
    evidence,
    ...(await lookupOptions(host, open?.project, signal)),
  });
  return withNotices(await pipeline.check(claim, signal), await evidence?.notices(signal));
}
