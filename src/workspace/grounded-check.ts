import { cleanClaim } from '../claims/clean.js';
import type { Report } from '../reasoning/report/report.js';
import type { CheckOptions, CheckRequest } from '../reasoning/request.js';
import type { Engine } from './engine/engine.js';
import type { ProjectEvidence } from './evidence/project-evidence.js';

/** Checks a claim that stands in no document: exactly where the code has its value, or else with retrieved passages. */
export async function checkGrounded(
  request: CheckRequest,
  { engine, evidence }: { readonly engine: Pick<Engine, 'check'>; readonly evidence?: ProjectEvidence },
  options: CheckOptions,
  signal: AbortSignal,
): Promise<Report> {
  if (!evidence) return engine.check(request, options, signal);
  const claim = cleanClaim(request.claim);
  const found = await evidence.evidenceFor(claim, null, signal);
  const passages = [...(request.evidence ?? []), ...found.evidence];
  const report =
    (await evidence.settle(claim, signal)) ??
    (await engine.check({ ...found, ...request, evidence: passages }, options, signal));
  return { ...report, notices: [...(await evidence.notices(signal)), ...report.notices] };
}
