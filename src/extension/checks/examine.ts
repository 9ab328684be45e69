import { ClaimChecker, type ReviewEngine } from '../../workspace/pipeline.js';
import { ReviewMemory } from '../../workspace/memory.js';
import type { Report } from '../../reasoning/report/report.js';
import type { CheckProgress } from '../../reasoning/request.js';
import type { Host } from '../host.js';
import { knownFacts } from '../known-facts.js';
import { projectOf } from '../review/projects.js';
import type { Subject } from './subject.js';

/** Takes one claim the way that a review takes each of its own, so that the two agree. */
export async function examine(
  { claim, uri }: Subject,
  host: Host,
  onProgress: (progress: CheckProgress) => void,
  signal: AbortSignal,
): Promise<Report> {
  const evidence = uri && (await projectOf(host, uri))?.evidence;
  const settled = (await evidence?.checkExactly(claim.document, signal))?.settled.get(claim.sentence);
  if (settled) return settled;

  const engine = await host.engine();
  const watched: ReviewEngine = {
    models: engine.models,
    check: (request, options) => engine.check(request, { ...options, onProgress }, signal),
  };
  const options = { check: host.checkOptions(), facts: await knownFacts(uri), evidence };
  const report = await new ClaimChecker(watched, options, new ReviewMemory()).check(claim, signal);
  const notices = (await evidence?.notices(signal)) ?? [];
  return { ...report, notices: [...new Set([...notices, ...report.notices])] };
}
